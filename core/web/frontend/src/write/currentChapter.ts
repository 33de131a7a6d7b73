import { computed, effect, signal, untracked } from "@preact/signals";
import { findOrphans, orphans } from "../saving/unsavedTexts";
import { chapters, folder, status } from "../state/book";
import { Remote, revision } from "../state/remote";
import { chapterLink, navigate, route } from "../state/route";
import { readStored, writeStored } from "../state/storage";
import { warnIfUnsaved } from "../state/unsavedWarning";
import { Draft, readChapter } from "./draft";

/** The number of the open chapter: the one in the address, or else the one that was last open. */
export const chapterNumber = computed(() => {
  const wanted = route.value.chapter ?? readStored<number>(`chapter:${folder.value}`) ?? 1;
  return Math.max(1, Math.min(Math.floor(wanted), chapters.value.length));
});

export const draft = signal<Draft | null>(null);
export const rewriteMode = signal<"rewrite" | "continue" | null>(null);

/** The number that a chapter was last opened at. */
let openedAt: number | undefined;
/** The saving of the chapter that was last left, which must end before that can be opened again. */
let closing: Promise<void> | undefined;

/** Loads the open chapter into `draft`, and follows it if it is renumbered. */
export const chapterLoader = new Remote(async () => {
  await closing;
  const open = draft.value;
  const before = open?.saved.value;
  const number = chapterNumber.value;
  const staysPut = number === openedAt && route.value.page === "write";
  const chapter = await readChapter(number, staysPut ? before?.id : undefined);
  openedAt = number;
  if (chapter.number !== number && chapterNumber.value === number && route.value.page === "write") {
    await status.reload(); // The chapter has been renumbered, and the address can only name one that is listed.
    openedAt = chapter.number;
    if (chapterNumber.value === number) navigate(chapterLink(chapter.number, route.value.tab.replace(/^text$/, "")));
  }
  if (open?.saved.value.id !== chapter.id) {
    await findOrphans();
    closing = open?.close();
    const opened = new Draft(chapter);
    const left = orphans.value.find(({ id, mayBeOpen }) => id === chapter.id && !mayBeOpen);
    if (left) opened.adopt(left);
    draft.value = opened;
  } else if (!open.saving.value && open.saved.value === before) {
    open.updateFromServer(chapter); // Otherwise a save overtook this reading, which is then the older text.
  }
  return chapter;
});

/** Saves the open chapter, or throws. Work that reads the saved text calls this first. */
export async function saveDraft() {
  if (draft.value && !(await draft.value.save())) {
    throw new Error(`Your changes to chapter ${draft.value.number} are not saved yet, so nothing was done.`);
  }
}

const isReady = computed(() => chapters.value.length > 0);

effect(() => {
  if (!isReady.value || !revision.value) return;
  writeStored(`chapter:${folder.value}`, chapterNumber.value);
  untracked(chapterLoader.reload);
});

const page = computed(() => `${route.value.page}/${route.value.tab}`);
page.subscribe(() => void draft.value?.save());

addEventListener("focus", () => isReady.value && chapterLoader.reload());
addEventListener("pagehide", () => draft.value?.keepOnLeaving());
warnIfUnsaved(() => draft.value?.isDirty.value);
