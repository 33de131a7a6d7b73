import { computed, signal } from "@preact/signals";
import type { Schemas } from "../api/types";
import { folder } from "../state/book";
import { showSidebar } from "../state/panels";
import { readStored, writeStored } from "../state/storage";
import { counted } from "../ui/format";

type Impact = Pick<Schemas["SavedChapter"], "impact" | "findings" | "stale_plan" | "story_changes" | "sweep_owed">;

const MOST_KEPT = 2000;

/** What the latest check took to have changed in the story, without breaking anything. */
export const storyChanges = signal<string[]>([]);

const storageKey = () => `impact:${folder.value}`;
const impactsShown = signal(0);

/** The findings that this browser has seen come of an edit. The server remembers only those that a model found. */
export const impactIds = computed(() => {
  impactsShown.value;
  return new Set(readStored<string[]>(storageKey()));
});

export const findingsOf = ({ impact, findings, stale_plan }: Impact) => [...impact, ...findings, ...stale_plan];

/** Adds a change's impact to the sidebar's list of what the author's edits put in conflict. */
export function showImpact(found: Impact) {
  // A change that broke something is the heading of its findings.
  const headings = new Set(findingsOf(found).map(({ about }) => about));
  storyChanges.value = [...new Set(found.story_changes)].filter((change) => !headings.has(change));
  if (!findingsOf(found).length && !found.story_changes.length) return;
  const ids = new Set([...(readStored<string[]>(storageKey()) ?? []), ...findingsOf(found).map(({ id }) => id)]);
  writeStored(storageKey(), [...ids].slice(-MOST_KEPT));
  impactsShown.value++;
  showSidebar("findings");
}

/** Sums up a change that no model has looked at, so it never says that nothing was broken. */
export function summariseImpact({ impact, findings, sweep_owed }: Impact) {
  const conflicts = impact.length + findings.length;
  const known = conflicts ? `It makes ${counted(conflicts, "known conflict")}. ` : "";
  return `${known}${sweep_owed ? "It is not checked against the rest of the book yet." : ""}`;
}
