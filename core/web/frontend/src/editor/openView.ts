import type { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { signal } from "@preact/signals";

/** The editor on show and its latest state, for the buttons around it. */
export const openView = signal<{ view: EditorView; state: EditorState } | null>(null);

export const followView = EditorView.updateListener.of(({ view, state, transactions }) => {
  if (transactions.length) openView.value = { view, state };
});
