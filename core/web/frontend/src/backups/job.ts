import { signal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { refreshBook, status } from "../state/book";
import { revision } from "../state/remote";

export type Job = Schemas["MaintenanceJob"];

/** The latest backup, restore, check, repair or clean-up. */
export const job = signal<Job | null>(null);

/** Starts a job, and returns it once it has ended. */
export async function runJob(body: Schemas["JobRequest"]) {
  return follow(await unwrap(api.POST("/api/v1/backups/job", { body })));
}

/** Takes up a job that was started before a reload, or in another tab. */
export const findJob = async () => follow(await readJob());

const readJob = () => unwrap(api.GET("/api/v1/backups/job"));

async function follow(first: Job | null) {
  job.value = first;
  if (!first) return null;
  while (job.value?.is_running) job.value = await readJob();
  await refreshBook();
  if (revision.value && status.error.value) await status.reload();
  return job.value;
}
