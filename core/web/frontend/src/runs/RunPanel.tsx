import { Empty, Message } from "../ui/States";
import { Preview } from "./Preview";
import { run } from "./run";

export function RunPanel() {
  const latest = run.value;
  if (!latest) {
    return (
      <Empty title="No run yet">
        <p>When the model plans, writes, reads or mends, each step is listed here.</p>
      </Empty>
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
      {inPlace && latest.state === "running" && <Preview passages={latest.passages} />}
    </div>
  );
}
