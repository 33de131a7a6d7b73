/** The grid's data, and the requests that change it. */

import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { refreshBook } from "../state/book";
import { Remote } from "../state/remote";
import { tryChange } from "../state/toasts";
import { isMovable, type Mark } from "./marks";
import { marksIn, select, selection } from "./selection";

type Clue = Schemas["ClueChangeRequest"]["clue"];

export const grid = new Remote(() => unwrap(api.GET("/api/v1/threads")));

export const clueOf = ({ chapter, text }: Mark): Clue => ({ chapter, clue: text });

/** Waits for a change, and for the grid that it leaves. A refusal may mean that the grid was out of date. */
async function settled(change: Promise<unknown>, onSaved?: () => void) {
  try {
    await change;
    onSaved?.();
  } finally {
    await refreshBook();
    await grid.reload();
  }
}

export const saveThread = (body: Schemas["ThreadChangeRequest"], onSaved?: () => void) =>
  settled(unwrap(api.POST("/api/v1/threads", { body })), onSaved);

export const removeThread = (thread: string) =>
  settled(unwrap(api.POST("/api/v1/threads/remove", { body: { thread } })));

export const setReveal = (thread: string, reveal: Schemas["RevealRequest"]["reveal"]) =>
  settled(unwrap(api.POST("/api/v1/threads/reveal", { body: { thread, reveal } })));

export const changeClue = (thread: string, was: Clue, clue: Clue, onSaved?: () => void) =>
  settled(unwrap(api.POST("/api/v1/threads/clue", { body: { thread, was, clue } })), onSaved);

export async function moveMark(thread: string, mark: Mark, column: number) {
  if (column === (mark.chapter ?? 0)) return;
  if (mark.kind === "reveal") await setReveal(thread, column || "later");
  else await changeClue(thread, clueOf(mark), { chapter: column || null, clue: mark.text });
  select({ thread, column, held: mark.text });
}

/** Removes a clue. A reveal is put off till later, since planning would give a thread with none a new one. */
export const removeMark = (thread: string, mark: Mark) =>
  mark.kind === "clue" ? changeClue(thread, clueOf(mark), null) : setReveal(thread, mark.chapter ? "later" : null);

let keyed: Promise<unknown> = Promise.resolve();

/** Acts on the chosen cell's clue or reveal. Quick presses are taken in turn, each on what the last one left. */
export function withHeldMark(act: (thread: string, mark: Mark, column: number) => Promise<unknown>) {
  keyed = keyed.then(() => {
    const chosen = selection.value;
    const row = grid.data.value?.rows.find(({ fields }) => fields.name === chosen?.thread);
    if (!chosen || !row) return;
    const marks = marksIn(row, chosen.column).filter(isMovable);
    const mark = marks.find(({ text }) => text === chosen.held) ?? marks[0];
    return mark && tryChange(() => act(chosen.thread, mark, chosen.column));
  });
}
