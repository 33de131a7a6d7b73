import { computed, effect, signal, untracked } from "@preact/signals";
import { answer, api } from "../api/client";
import { Remote, revision } from "./remote";

export const folder = signal("");
export const status = new Remote(() => answer(api.GET("/api/v1/book")));
export const findings = new Remote(() => answer(api.GET("/api/v1/quality/findings")));
export const pending = new Remote(() => answer(api.GET("/api/v1/review")));

export const chapters = computed(() => status.data.value?.chapters ?? []);
export const unit = computed(() => status.data.value?.unit ?? "words");
export const nextUnwritten = computed(() => chapters.value.find((chapter) => chapter.version === null)?.number);

/** Ask whether the book has changed. If it has, all that is on show is read again. */
export async function refresh() {
  const pulse = await answer(api.GET("/api/v1/pulse"));
  folder.value = pulse.folder;
  revision.value = pulse.revision;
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
