/** The state of find and replace. It outlasts the panel, so that closing it or changing the page loses nothing. */

import { computed, signal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { openView } from "../editor/openView";
import { findOpen, sidebarOpen } from "../state/panels";
import { Remote } from "../state/remote";
import { navigate, route } from "../state/route";
import { tryChange } from "../state/toasts";
import { draft, saveDraft } from "../write/currentChapter";

export type FoundChapter = Schemas["FoundInChapter"];
export type FoundText = Schemas["FoundText"];

export const LONGEST = 500;

export const find = signal("");
export const replacement = signal("");
export const matchCase = signal(false);
export const wholeWord = signal(false);
/** Grows each time that the panel is asked for, which puts the cursor in its first field. */
export const timesOpened = signal(0);

export const query = computed(() => ({
  find: find.value,
  replacement: replacement.value,
  match_case: matchCase.value,
  whole_word: wholeWord.value,
}));

export const preview = new Remote(async () => {
  const body = query.value;
  return body.find ? { ...(await unwrap(api.POST("/api/v1/manuscript/find", { body }))), query: body } : null;
});

/** Saves what is typed in the chapter, which the search would otherwise miss, and searches. */
export async function search() {
  if (find.value) await saveDraft().catch(() => {}); // The editor says why. Replacing will refuse.
  await preview.reload();
}

/** The matches that the author has unticked. They are known by their words, so an edit elsewhere leaves them so. */
const unticked = signal(new Set<string>());

find.subscribe(() => {
  unticked.value = new Set();
});

const keys = computed(() => {
  const [all, seen] = [new Map<FoundText, string>(), new Map<string, number>()];
  for (const { id, matches } of preview.data.value?.chapters ?? []) {
    for (const match of matches) {
      const words = JSON.stringify([id, match.before, match.found, match.after]);
      seen.set(words, (seen.get(words) ?? 0) + 1);
      all.set(match, `${words}${seen.get(words)}`);
    }
  }
  return all;
});

export const isTicked = (match: FoundText) => !unticked.value.has(keys.value.get(match) ?? "");

export function tick(matches: FoundText[], isOn: boolean) {
  const changed = new Set(unticked.value);
  for (const match of matches) changed[isOn ? "delete" : "add"](keys.value.get(match) ?? "");
  unticked.value = changed;
}

export const unlocked = computed(() => preview.data.value?.chapters.filter(({ locked }) => !locked) ?? []);

const chosen = computed(() =>
  unlocked.value.map(({ id, checksum, matches }) => ({
    id,
    checksum,
    matches: matches.flatMap((match, index) => (isTicked(match) ? [index] : [])),
  })),
);

export const tickedCount = computed(() => chosen.value.reduce((sum, { matches }) => sum + matches.length, 0));

/** Replaces the ticked matches as the preview shows them. The engine refuses if their chapters have changed since. */
export async function replaceTicked() {
  const listed = () => JSON.stringify([preview.data.value?.query, ...keys.value.values()]);
  const [shown, seen] = [preview.data.value?.query, listed()];
  if (!shown) return;
  await tryChange(async () => {
    if (draft.value?.isDirty.value) {
      await saveDraft();
      await preview.reload();
      if (listed() !== seen)
        throw new Error("Your typing has changed the matches, so nothing was replaced. Look again.");
    }
    await unwrap(api.POST("/api/v1/manuscript/replace", { body: { ...shown, chapters: chosen.value } }));
  });
  await preview.reload();
}

/** Opens the panel, with the selected words to find if there are any. */
export function openFind() {
  const view = openView.value?.view;
  const selected = view?.hasFocus ? (getSelection()?.toString() ?? "") : "";
  if (selected.trim() && selected.length <= LONGEST && !selected.includes("\n")) find.value = selected;
  if (route.value.page !== "write") navigate("#/write");
  findOpen.value = sidebarOpen.value = true;
  timesOpened.value++;
}

export function closeFind() {
  findOpen.value = false;
  openView.value?.view.focus();
}
