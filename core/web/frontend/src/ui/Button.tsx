import type { ComponentChildren } from "preact";
import { classNames } from "./format";
import { Icon, type IconName } from "./Icon";

interface Props {
  children?: ComponentChildren;
  /** Without one, the button submits its form. */
  onClick?: () => unknown;
  kind?: "primary" | "quiet" | "danger";
  icon?: IconName;
  /** The tooltip, and the name of a button that has only an icon. */
  label?: string;
  pressed?: boolean;
  disabled?: boolean;
}

export function Button({ children, onClick, kind, icon, label, pressed, disabled }: Props) {
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={classNames("button", kind, !children && "quiet square")}
      title={label}
      aria-label={children ? undefined : label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={() => onClick?.()}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** A button that opens the file picker. */
export function FileButton(props: { children: ComponentChildren; accept: string; onFile: (file: File) => unknown }) {
  return (
    <label class="button">
      <Icon name="import" />
      {props.children}
      <input
        class="unseen"
        type="file"
        accept={props.accept}
        onChange={({ currentTarget: input }) => {
          if (input.files?.[0]) props.onFile(input.files[0]);
          input.value = "";
        }}
      />
    </label>
  );
}
