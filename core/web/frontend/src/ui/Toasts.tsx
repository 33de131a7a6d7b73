import { useLayoutEffect, useRef } from "preact/hooks";
import { closeToast, toast } from "../state/toasts";
import { Button } from "./Button";
import { Message } from "./Feedback";
import { classNames } from "./format";

/** Shows the current toast, above any dialog. */
export function Toasts() {
  const element = useRef<HTMLDivElement>(null);
  const shown = toast.value;
  useLayoutEffect(() => {
    // Showing it again lifts it above any dialog that has opened since.
    element.current?.togglePopover(false);
    element.current?.togglePopover(!!shown);
  }, [shown]);
  return (
    <div ref={element} popover="manual" class={classNames("toast", shown?.failed && "failed")} role="status">
      <p>{shown && <Message text={shown.text} />}</p>
      {shown?.action && (
        <Button
          kind="quiet"
          onClick={() => {
            closeToast();
            shown.action?.run();
          }}
        >
          {shown.action.label}
        </Button>
      )}
      {shown?.failed && <Button icon="close" label="Close" onClick={closeToast} />}
    </div>
  );
}
