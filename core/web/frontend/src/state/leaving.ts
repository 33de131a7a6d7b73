import { useEffect } from "preact/hooks";

let mustLeave = false;

/** Have the browser ask before the page is closed with text that is not saved. Gives what ends this. */
export function warnOnLeaving(isUnsaved: () => unknown) {
  const warn = (event: Event) => !mustLeave && isUnsaved() && event.preventDefault();
  addEventListener("beforeunload", warn);
  return () => removeEventListener("beforeunload", warn);
}

export function useWarningOnLeaving(edit: { value: unknown }) {
  useEffect(() => warnOnLeaving(() => edit.value), [edit]);
}

/** Nothing on this page may reach the book that is served in its place. A draft stays in the browser for its own. */
export function leaveForAnotherBook(): never {
  mustLeave = true;
  location.reload();
  throw new Error("This address serves another book, so the page is loading again.");
}
