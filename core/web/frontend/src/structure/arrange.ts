/** Sends a change of the book's structure, after saving what is typed, and then follows it with the page. */

import type { ChapterStatus, Schemas } from "../api/types";
import { chapters, refreshBook, status } from "../state/book";
import { chapterLink, navigate, route } from "../state/route";
import { closeToast, showToast, toast, tryChange } from "../state/toasts";
import { story, storySaved } from "../story/story";
import { chapterLoader, draft, saveDraft } from "../write/currentChapter";
import { readsTheSame } from "../write/draft";

export type Arranged = Schemas["Arranged"];
export type Side = Schemas["ChapterMove"]["side"];

/** A scene of the open chapter, with the text in which it had that number. */
export interface SeenScene {
  id: number;
  scene: number;
  text: string;
  /** How many scenes were listed. The list trails the text by a moment. */
  listed: number;
}

const SLOW_MS = 800;
const WAITING = "Rearranging the book…";

let queue: Promise<unknown> = Promise.resolve();

/** Does some work after all that was asked before it, and shows why if it fails. */
export function inTurn(work: () => Promise<unknown>) {
  queue = queue.then(() => tryChange(work));
  return queue;
}

/** Makes a change, and resolves once the list and the editor show it. It throws if the change is refused. */
export async function arrange(send: () => Promise<Arranged>) {
  await storySaved();
  await saveDraft();
  await draft.value?.layout.current();
  const slow = setTimeout(() => showToast(WAITING), SLOW_MS);
  try {
    return await send();
  } finally {
    clearTimeout(slow);
    if (toast.value?.text === WAITING) closeToast();
    await status.reload();
    await Promise.all([chapterLoader.reload(), route.value.page === "outline" && story.reload()]);
    await Promise.all([refreshBook(), draft.value?.layout.reload()]);
  }
}

/** Names a chapter as the author saw it. The open one may have been saved since. */
export function seenChapter({ id, checksum }: ChapterStatus) {
  const saved = draft.value?.saved.value;
  return { id, checksum: saved?.id === id ? saved.checksum : checksum };
}

/** Names the open chapter, once it is saved. It throws if that is not the text in which the author chose a place. */
export function seenText({ id, text, listed }: { id: number; text: string; listed?: number }) {
  const saved = draft.value?.saved.value;
  const wasListedRight = !listed || listed === draft.value?.scenes.value.length;
  if (saved?.id !== id || !readsTheSame(saved.text, text) || !wasListedRight) {
    throw new Error("The chapter has changed meanwhile, so nothing was done. Look at it again, and repeat this.");
  }
  return { id, checksum: saved.checksum };
}

/** Notes where the cursor is. `send` gives that place in the saved text, in the engine's units. */
export function cursorPlace() {
  const open = draft.value;
  const [id, text] = [open?.saved.value.id ?? 0, open?.text.value ?? ""];
  const before = [...text.slice(0, open?.selection.value.from).trimStart()].length;
  return () => ({ ...seenText({ id, text }), offset: before + (open?.saved.value.text.search(/\S/) ?? 0) });
}

export const chapterWithId = (id: number) => chapters.value.find((chapter) => chapter.id === id);

/** Opens the chapter that a change led to, if the manuscript is on show. */
export async function openResult({ chapter }: Arranged) {
  if (route.value.page !== "write") return;
  navigate(chapterLink(chapter));
  await chapterLoader.reload();
  await draft.value?.layout.reload();
}

/** Puts the focus on an element once it is drawn, unless the author has begun to type somewhere. */
export async function focusSoon(selector: string) {
  await new Promise(requestAnimationFrame);
  if (document.activeElement?.matches("textarea, input, [contenteditable]")) return;
  document.querySelector<HTMLElement>(selector)?.focus();
}

export const focusChapter = (id: number) => focusSoon(`[data-chapter="${id}"]`);
export const focusScene = ({ chapter_id, scene }: Arranged) =>
  focusSoon(scene ? `[data-scene="${scene}"]` : `[data-chapter="${chapter_id}"]`);
