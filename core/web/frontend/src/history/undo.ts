import { effect, untracked } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { pulse } from "../state/book";
import { showToast, tryChange } from "../state/toasts";
import { storySaved } from "../story/story";
import { saveDraft } from "../write/currentChapter";

export type HistoryEntry = Schemas["Change"];

/** Undoes a change or, if it is undone, makes it again. What is being typed is saved first, so that it stays. */
export const reverse = ({ id, undone }: HistoryEntry) =>
  tryChange(async () => {
    await saveDraft();
    await storySaved();
    const path = undone ? "/api/v1/history/{id}/redo" : "/api/v1/history/{id}/undo";
    await unwrap(api.POST(path, { params: { path: { id } } }));
  });

let announced: string | undefined;

// Every change offers its Undo, whichever control, run or tab made it.
effect(() => {
  if (!pulse.value) return;
  const change = pulse.value.latest_change;
  const key = JSON.stringify(change);
  if (change && announced !== undefined && announced !== key) {
    const action = { label: change.undone ? "Redo" : "Undo", run: () => reverse(change) };
    untracked(() => showToast(`${change.undone ? "Undone: " : ""}${change.label}.`, { action }));
  }
  announced = key;
});
