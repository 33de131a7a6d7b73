import { computed, signal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { Run, Schemas, Task } from "../api/types";
import { showImpact } from "../findings/impact";
import { findings, refreshBook, status } from "../state/book";
import { tryChange } from "../state/toasts";
import { requireFieldsSaved } from "../story/fieldEdits";
import { storySaved } from "../story/story";
import { saveDraft } from "../write/currentChapter";

/** The latest run that this server started. */
export const run = signal<Run | null>(null);
export const isRunning = computed(() => run.value?.state === "running");
/** Whether the author has yet to close the report of how it ended. */
export const isResultShown = signal(false);

const FOLLOW_THE_PLAN: Task["command"][] = ["plan", "write", "resume", "finish_chapter", "rewrite"];

let tick: number | undefined;

/** Fetches the run's state. While one is running, the server answers at its next change. */
export async function watchRun() {
  const query = { seen: isRunning.value ? tick : undefined };
  const asked = tick;
  const watched = await unwrap(api.GET("/api/v1/runs/current", { params: { query } }));
  // An answer that was overtaken by a start or a stop is old. A lower tick otherwise means a new server.
  if (tick === asked || watched.tick > (tick ?? 0)) await applySnapshot(watched);
}

/** Starts a run. The model works from the saved text, so what is being edited is saved first. */
export async function startRun(task: Task) {
  await saveDraft();
  await storySaved();
  if (FOLLOW_THE_PLAN.includes(task.command)) await requireFieldsSaved();
  await applySnapshot(await unwrap(api.POST("/api/v1/runs", { body: task })));
}

/** Starts a run, and shows any failure as a toast. */
export const tryStartRun = (task: Task) => tryChange(() => startRun(task));
export const stopRun = () => tryChange(async () => applySnapshot(await unwrap(api.POST("/api/v1/runs/current/stop"))));

/** Has the run end once the chapter in hand is accepted. */
export const endAfterChapter = () =>
  tryChange(async () => applySnapshot(await unwrap(api.POST("/api/v1/runs/current/finish-chapter"))));
/** Gives up what a paused or stopped run had left to do. */
export const abandonRun = () => tryChange(() => unwrap(api.DELETE("/api/v1/runs/unfinished")));

async function applySnapshot(watched: Schemas["RunSnapshot"]) {
  if (watched.tick === tick) return;
  tick = watched.tick;
  const ended = isRunning.value && watched.run?.state !== "running";
  if (ended) {
    // The book is read first, so that the page goes straight from the preview to the chapter.
    await refreshBook();
    await status.reload();
    findings.reload();
    if (watched.run) showImpact(watched.run);
  }
  if (watched.tick !== tick) return;
  run.value = watched.run;
  if (watched.run?.state === "running" || watched.run?.state === "failed") isResultShown.value = true;
}

/** Tells whether a run's estimate is for checking the author's edits, and not for its own work. */
export const asksAboutSweep = ({ state, task }: Run) => state !== "asking" || task.command === "sync";

/** Starts the work that a run asked consent for. */
export const acceptEstimate = (run: Run) =>
  tryStartRun({ ...(asksAboutSweep(run) ? { command: "sync" } : run.task), agreed: true } as Task);
