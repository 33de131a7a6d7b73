import type { ComponentChildren } from "preact";
import { answer, api } from "../api/client";
import type { Run, Task } from "../api/types";
import { showImpact } from "../findings/impact";
import { status } from "../state/book";
import { chapterLink } from "../state/route";
import { attempt, tell } from "../state/toasts";
import { Button } from "../ui/Button";
import { counted, figure } from "../ui/format";
import { Message } from "../ui/States";
import { begin, isNews, run, stopRun } from "./run";
import { Stages } from "./Stages";

const resume = () => begin({ command: "resume" });

const sync = () =>
  attempt(async () => {
    const { changes, impact } = await answer(api.POST("/api/v1/book/sync"));
    showImpact(impact, null);
    tell(changes[0] ?? "There was nothing to take up.");
  });

/** What the model is doing, how its last run ended, or what the book is waiting for. */
export function RunBar() {
  const [latest, book] = [run.value, status.data.value];
  if (latest?.state === "running") return <Running run={latest} />;
  if (latest?.state === "asking" && isNews.value) return <Asking run={latest} />;
  if (latest?.state === "failed" && isNews.value) {
    return (
      <Bar mood="failed" text={latest.message} closable>
        <a href="#/model">Check the model</a>
        <Button onClick={() => begin(book?.resumable ? { command: "resume" } : latest.task)}>Try again</Button>
      </Bar>
    );
  }
  if (book?.paused && !(latest?.state === "done" && isNews.value)) {
    const { at, chapter } = book.paused;
    const [what, link] = {
      outline: ["the outline", "#/outline"],
      plan: ["its scenes", chapterLink(chapter)],
      chapter: ["what is written", chapterLink(Math.max(1, chapter - 1))],
    }[at];
    return (
      <Bar mood="waiting" text={`Paused before chapter ${chapter}. Read ${what}, and change anything you like.`}>
        <a href={link}>Read it</a>
        <Button kind="primary" onClick={resume}>
          Approve and continue
        </Button>
      </Bar>
    );
  }
  if (latest?.state === "done" && isNews.value) {
    const changed = latest.chapter && latest.versions.length > 0;
    return (
      <Bar mood="done" text={latest.message} closable>
        {changed && <a href={chapterLink(latest.chapter as number, "versions")}>See what changed</a>}
      </Bar>
    );
  }
  if (book?.resumable) {
    const text = latest?.state === "stopped" ? latest.message : "A run is unfinished, or is at work in a terminal.";
    return (
      <Bar mood="waiting" text={text}>
        <Button onClick={resume}>Resume</Button>
      </Bar>
    );
  }
  if (book?.edited.length) {
    const others = book.edited.length > 1 ? ` and ${counted(book.edited.length - 1, "other file")}` : "";
    return (
      <Bar mood="waiting" text={`You changed \`${book.edited[0]}\`${others} in another editor.`}>
        <Button onClick={sync}>Sync</Button>
      </Bar>
    );
  }
  return null;
}

function Running({ run }: { run: Run }) {
  return (
    <Bar mood="running" text={run.log.findLast((line) => !line.notice)?.text ?? "Starting…"}>
      {run.chapter && <a href={chapterLink(run.chapter)}>Watch</a>}
      {run.node && <Stages node={run.node} />}
      <Button onClick={stopRun}>Stop</Button>
    </Bar>
  );
}

function Asking({ run: { estimate, task } }: { run: Run }) {
  if (!estimate) return null;
  const size = `about ${counted(estimate.calls, "call")} and ${figure(estimate.tokens)} tokens of a paid model`;
  const cost = estimate.cost === null ? "" : `, costing about ${estimate.cost.toFixed(2)}`;
  return (
    <Bar mood="waiting" text={`This run takes ${size}${cost}. Nothing has started.`} closable>
      <Button kind="primary" onClick={() => begin({ ...task, agreed: true } as Task)}>
        Go ahead
      </Button>
    </Bar>
  );
}

function Bar(props: { mood: string; text: string; closable?: boolean; children?: ComponentChildren }) {
  return (
    <section class={`run-bar ${props.mood}`} aria-label="Run">
      <i class="lamp" />
      <p role="status">
        <Message text={props.text} />
      </p>
      {props.children}
      {props.closable && <Button icon="close" label="Close" onClick={() => (isNews.value = false)} />}
    </section>
  );
}
