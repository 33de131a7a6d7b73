import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button";
import { classNames } from "./format";

interface Props {
  title: string;
  children: ComponentChildren;
  onClose: () => void;
  wide?: boolean;
}

/** A modal that is open for as long as it is rendered. The browser traps the focus, and gives it back. */
export function Dialog({ title, children, onClose, wide }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("[data-first], textarea, input[type=text], input:checked, .primary")?.focus();
    return () => dialog?.close();
  }, []);
  // One that is no longer rendered closes too, and must not close the dialog that has taken its place.
  return (
    <dialog
      ref={element}
      class={classNames("dialog", wide && "wide")}
      aria-label={title}
      onClose={() => element.current && onClose()}
    >
      <header>
        <h2>{title}</h2>
        <Button icon="close" label="Close" onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}
