import { useSignal } from "@preact/signals";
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
  /** It is meant to be pressed again and again, as to step or zoom, so a double click counts twice. */
  repeats?: boolean;
}

/** A button. If its action returns a promise, it ignores presses until that is settled, and keeps the focus. */
export function Button({ children, onClick, kind, icon, label, pressed, disabled, repeats }: Props) {
  const isBusy = useSignal(false);
  function press() {
    const result = isBusy.value ? null : onClick?.();
    if (result instanceof Promise && !repeats) {
      isBusy.value = true;
      result.finally(() => (isBusy.value = false));
    }
  }
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={classNames("button", kind, !children && "quiet square")}
      title={label}
      aria-label={children ? undefined : label}
      aria-pressed={pressed}
      disabled={disabled}
      aria-disabled={isBusy.value || undefined}
      data-repeats={repeats || pressed !== undefined || undefined}
      onClick={press}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface FileProps {
  children: ComponentChildren;
  accept?: string;
  /** Without it, the author chooses one file. */
  picks?: "files" | "folder";
  onFile: (first: File, all: File[]) => unknown;
}

/** A button that opens the file picker. */
export function FileButton({ children, accept, picks, onFile }: FileProps) {
  return (
    <label class="button">
      <Icon name="import" />
      {children}
      <input
        class="unseen"
        type="file"
        accept={accept}
        multiple={!!picks}
        ref={(input) => void input?.toggleAttribute("webkitdirectory", picks === "folder")}
        onChange={({ currentTarget: input }) => {
          if (input.files?.[0]) onFile(input.files[0], [...input.files]);
          input.value = "";
        }}
      />
    </label>
  );
}
