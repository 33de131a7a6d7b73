import type { ComponentChildren } from "preact";
import { ErrorMessage, Notices } from "../ui/Feedback";
import { type Job, job } from "./job";

const DOING: Record<Job["kind"], string> = {
  backup: "Backing up",
  download: "Making the backup file",
  restore: "Restoring",
  check: "Checking every stored file",
  repair: "Repairing",
  free_space: "Freeing space",
};

/** Shows the latest job, if it is of one of these kinds: its progress, why it failed, or its result. */
export function JobOutcome({ kinds, children }: { kinds: Job["kind"][]; children: (done: Job) => ComponentChildren }) {
  const latest = job.value && kinds.includes(job.value.kind) ? job.value : null;
  return (
    <div class="job-outcome" role="status">
      {latest?.is_running && (
        <p class="bar">
          <progress aria-label={DOING[latest.kind]} />
          {latest.step || DOING[latest.kind]}…
        </p>
      )}
      {latest && <Notices notices={latest.notices} />}
      {latest?.error && <ErrorMessage message={latest.error} />}
      {latest && !latest.is_running && !latest.error && children(latest)}
    </div>
  );
}
