import { computed, effect, signal, untracked } from "@preact/signals";
import { answer, api } from "../api/client";
import type { Schemas } from "../api/types";
import { leaveForAnotherBook } from "./leaving";
import { Remote, revision } from "./remote";

export const pulse = signal<Schemas["Pulse"] | null>(null);
export const folder = computed(() => pulse.value?.folder ?? "");
export const status = new Remote(() => answer(api.GET("/api/v1/book")));
export const findings = new Remote(() => answer(api.GET("/api/v1/quality/findings")));
export const pending = new Remote(() => answer(api.GET("/api/v1/review")));

export const chapters = computed(() => status.data.value?.chapters ?? []);
export const unit = computed(() => status.data.value?.unit ?? "words");
export const isSweepOwed = computed(() => status.data.value?.sweep_owed ?? false);
export const nextUnwritten = computed(() => chapters.value.find((chapter) => chapter.version === null)?.number);

/** Ask whether the book has changed. If it has, all that is on show is read again. */
export async function refresh() {
  const latest = await answer(api.GET("/api/v1/pulse"));
  if (pulse.value && latest.folder !== pulse.value.folder) leaveForAnotherBook();
  if (JSON.stringify(latest) !== JSON.stringify(pulse.value)) pulse.value = latest;
  revision.value = latest.revision;
}

async function readBook() {
  findings.busy.value = true;
  await status.reload();
  await pending.reload();
  await findings.reload(); // Last, since the checks read the whole book.
}

effect(() => {
  if (revision.value) untracked(readBook);
});
