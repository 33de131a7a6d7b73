import { computed, effect, signal, untracked } from "@preact/signals";
import { chapters, folder, status } from "../state/book";
import { warnOnLeaving } from "../state/leaving";
import { Remote, revision } from "../state/remote";
import { chapterLink, go, route } from "../state/route";
import { keep, recall } from "../state/storage";
import { tell } from "../state/toasts";
import { Draft, readChapter } from "./draft";

/** The chapter on the desk: the one in the address, or else the one that was last open. */
export const chapterNumber = computed(() => {
  const wanted = route.value.chapter ?? recall<number>(`chapter:${folder.value}`) ?? 1;
  return Math.max(1, Math.min(Math.floor(wanted), chapters.value.length));
});

export const draft = signal<Draft | null>(null);
export const rewriting = signal<"rewrite" | "continue" | null>(null);

/** The number that the desk was last opened at. */
let openedAt: number | undefined;

export const opened = new Remote(async () => {
  const open = draft.value;
  const before = open?.saved.value;
  const number = chapterNumber.value;
  const staysPut = number === openedAt && route.value.page === "write";
  const chapter = await readChapter(number, staysPut ? before?.id : undefined);
  openedAt = number;
  if (chapter.number !== number && chapterNumber.value === number && route.value.page === "write") {
    await status.reload(); // The chapter has been renumbered, and the address can only name one that is listed.
    openedAt = chapter.number;
    if (chapterNumber.value === number) go(chapterLink(chapter.number, route.value.tab.replace(/^text$/, "")));
  }
  if (open?.saved.value.id !== chapter.id) {
    if (open) putAway(open);
    draft.value = new Draft(chapter);
  } else if (!open.saving.value && open.saved.value === before) {
    open.takeUp(chapter); // Otherwise a save overtook this reading, which is then the older text.
  }
  return chapter;
});

async function putAway(open: Draft) {
  if ((await open.save()) || !open.rival.value) return;
  const action = { label: "Open it", run: () => go(chapterLink(open.number)) };
  tell(`Chapter ${open.number} was changed elsewhere. Your text is kept until you choose.`, { failed: true, action });
}

/** For work that goes by the saved text. */
export async function saveDraft() {
  if (draft.value && !(await draft.value.save())) {
    throw new Error(`Your changes to chapter ${draft.value.number} are not saved yet, so nothing was done.`);
  }
}

const isReady = computed(() => chapters.value.length > 0);

effect(() => {
  if (!isReady.value || !revision.value) return;
  keep(`chapter:${folder.value}`, chapterNumber.value);
  untracked(opened.reload);
});

const page = computed(() => `${route.value.page}/${route.value.tab}`);
page.subscribe(() => {
  if (!draft.value?.rival.value) draft.value?.save();
});

addEventListener("focus", () => isReady.value && opened.reload());
warnOnLeaving(() => draft.value?.isDirty.value);
