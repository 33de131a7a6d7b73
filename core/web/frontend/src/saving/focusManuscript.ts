import { openView } from "../editor/openView";

/** Returns the cursor to the text, once a dialog has gone together with the bar that opened it. */
export function focusManuscript() {
  requestAnimationFrame(() => openView.value?.view.focus());
}
