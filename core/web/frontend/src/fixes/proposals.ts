import { computed, effect, signal, untracked } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { Task } from "../api/types";
import { allFindings } from "../findings/locations";
import { run, startRun } from "../runs/run";
import { openDialog } from "../state/panels";
import { Remote, revision } from "../state/remote";
import { tryChange } from "../state/toasts";

type MendTask = Extract<Task, { command: "mend" }>;

/** The fixes and retcons that wait for the author's answer. The server keeps them. */
export const proposals = new Remote(() => unwrap(api.GET("/api/v1/quality/proposals")));
/** The id of the one that the dialog shows, or null for the one that the latest run is proposing. */
export const shownProposal = signal<string | null>(null);

export const openErrors = computed(() => allFindings.value.filter(({ severity }) => severity === "error"));

export function openProposal(id: string | null) {
  shownProposal.value = id;
  openDialog("proposal");
}

/** Has a model propose changes, and opens the dialog that they will be shown in. */
export async function startProposal(task: Task) {
  await startRun(task);
  openProposal(null);
}

export const proposeFix = (what: Omit<MendTask, "command">) =>
  tryChange(() => startProposal({ command: "mend", ...what }));

const latestProposed = computed(() => run.value?.proposal);

effect(() => {
  latestProposed.value;
  if (revision.value) untracked(proposals.reload);
});
