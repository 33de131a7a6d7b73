import { computed, effect, signal, untracked } from "@preact/signals";
import { api, bindToBook, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { Remote, revision } from "./remote";
import { reloadForAnotherBook } from "./unsavedWarning";

/** The book's folder, revision and pause, as last polled. */
export const pulse = signal<Schemas["Pulse"] | null>(null);
export const folder = computed(() => pulse.value?.folder ?? "");
/** Why the book cannot be opened, if it cannot. */
export const trouble = computed(() => pulse.value?.trouble ?? null);
export const status = new Remote(() => unwrap(api.GET("/api/v1/book")));
export const findings = new Remote(() => unwrap(api.GET("/api/v1/quality/groups")));
export const pendingProposals = new Remote(() => unwrap(api.GET("/api/v1/review")));

export const chapters = computed(() => status.data.value?.chapters ?? []);
export const unit = computed(() => status.data.value?.unit ?? "words");
export const isSweepOwed = computed(() => status.data.value?.sweep_owed ?? false);
export const nextUnwritten = computed(() => chapters.value.find((chapter) => chapter.version === null)?.number);

/** Ask whether the book has changed. If it has, all that is on show is read again. */
export async function refreshBook() {
  const latest = await unwrap(api.GET("/api/v1/pulse"));
  if (!pulse.value) bindToBook(latest.folder);
  if (pulse.value && latest.folder !== pulse.value.folder) reloadForAnotherBook();
  if (JSON.stringify(latest) !== JSON.stringify(pulse.value)) pulse.value = latest;
  // A book that has stopped opening stays on show, with all that is typed in it.
  if (!latest.trouble) revision.value = latest.revision;
}

async function readBook() {
  findings.busy.value = true;
  await status.reload();
  await pendingProposals.reload();
  await findings.reload(); // Last, since the checks read the whole book.
}

effect(() => {
  if (revision.value && !trouble.value) untracked(readBook);
});
