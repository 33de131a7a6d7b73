import { EmptyState, Message } from "../ui/Feedback";
import { ProsePreview } from "./ProsePreview";
import { run } from "./run";

/** Lists the steps and notices of the latest run, in the sidebar. */
export function RunPanel() {
  const latest = run.value;
  if (!latest) {
    return (
      <EmptyState title="No run yet">
        <p>When the model plans, writes, reads or fixes, each step is listed here.</p>
      </EmptyState>
    );
  }
  const inPlace = latest.task.command === "rewrite" || latest.task.command === "revise";
  return (
    <div class="panel">
      <ol class="log" aria-label="Steps">
        {latest.log.map((line, index) => (
          <li key={index} class={line.notice ? "warning" : ""}>
            <Message text={line.text} />
          </li>
        ))}
        <li class={latest.state}>
          <Message text={latest.message || (latest.state === "running" ? "Working…" : "Waiting for you.")} />
        </li>
      </ol>
      {inPlace && latest.state === "running" && <ProsePreview passages={latest.passages} />}
    </div>
  );
}
