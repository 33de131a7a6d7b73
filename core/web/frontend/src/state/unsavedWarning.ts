import { useEffect } from "preact/hooks";

let mustLeave = false;

/** Has the browser ask before the page is closed with unsaved text. Returns a function that stops this. */
export function warnIfUnsaved(isUnsaved: () => unknown) {
  const warn = (event: Event) => !mustLeave && isUnsaved() && event.preventDefault();
  addEventListener("beforeunload", warn);
  return () => removeEventListener("beforeunload", warn);
}

/** Warns on closing the page while `edit` holds something. */
export function useUnsavedWarning(edit: { value: unknown }) {
  useEffect(() => warnIfUnsaved(() => edit.value), [edit]);
}

/**
 * Reloads the page, so that nothing on it reaches the other book that is now served here. An unsaved draft stays in the
 * browser, under its own book.
 */
export function reloadForAnotherBook(): never {
  mustLeave = true;
  location.reload();
  throw new Error("This address serves another book, so the page is loading again.");
}
