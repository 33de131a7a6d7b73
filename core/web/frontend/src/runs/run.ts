import { computed, signal } from "@preact/signals";
import { answer, api } from "../api/client";
import type { Run, Schemas, Task } from "../api/types";
import { showImpact } from "../findings/impact";
import { findings, refresh, status } from "../state/book";
import { attempt } from "../state/toasts";
import { storySaved } from "../story/story";
import { saveDraft } from "../write/current";

/** The latest run that this server started. */
export const run = signal<Run | null>(null);
export const isRunning = computed(() => run.value?.state === "running");
/** Whether the author has yet to close the report of how it ended. */
export const isNews = signal(false);

let tick: number | undefined;

export async function watchRun() {
  const query = { seen: isRunning.value ? tick : undefined };
  const asked = tick;
  const watched = await answer(api.GET("/api/v1/runs/current", { params: { query } }));
  // An answer that was overtaken by a start or a stop is old. A lower tick otherwise means a new server.
  if (tick === asked || watched.tick > (tick ?? 0)) await take(watched);
}

/** The model works from the saved text, so what is being edited is saved first. */
export async function startRun(task: Task) {
  await saveDraft();
  await storySaved();
  await take(await answer(api.POST("/api/v1/runs", { body: task })));
}

export const begin = (task: Task) => attempt(() => startRun(task));
export const stopRun = () => attempt(async () => take(await answer(api.POST("/api/v1/runs/current/stop"))));

async function take(watched: Schemas["RunSnapshot"]) {
  if (watched.tick === tick) return;
  tick = watched.tick;
  const ended = isRunning.value && watched.run?.state !== "running";
  if (ended) {
    // The book is read first, so that the page goes straight from the preview to the chapter.
    await refresh();
    await status.reload();
    findings.reload();
    if (watched.run) showImpact(watched.run);
  }
  if (watched.tick !== tick) return;
  run.value = watched.run;
  if (watched.run?.state === "running" || watched.run?.state === "failed") isNews.value = true;
}
