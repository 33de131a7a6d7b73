import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { api, unwrap } from "../api/client";
import type { Run, Schemas } from "../api/types";
import { findingsOf, showImpact, summariseImpact } from "../findings/impact";
import { openProposal } from "../fixes/proposals";
import { describeEstimate } from "../reading/readingState";
import { nextUnwritten, pulse, status } from "../state/book";
import { type SidebarTab, showSidebar } from "../state/panels";
import { chapterLink, navigate, route } from "../state/route";
import { showToast, tryChange } from "../state/toasts";
import { Button } from "../ui/Button";
import { Message } from "../ui/Feedback";
import { counted } from "../ui/format";
import { chapterNumber } from "../write/currentChapter";
import {
  abandonRun,
  acceptEstimate,
  asksAboutSweep,
  endAfterChapter,
  isResultShown,
  run,
  stopRun,
  tryStartRun,
} from "./run";
import { Stages } from "./Stages";

/** The run after which the author put off resuming: 0 for one that this server did not start. */
const resumeDismissedAfter = signal<number | null>(null);

const resume = () => tryStartRun({ command: "resume" });
const close = () => (isResultShown.value = false);

/** Shows what the model is doing, how its last run ended, or what the book is waiting for. */
export function RunBar() {
  const [latest, edited] = [run.value, status.data.value?.edited ?? []];
  const news = isResultShown.value ? latest : null;
  if (latest?.state === "running") return <Running run={latest} />;
  if (news?.estimate) return <ConsentRequest run={news} estimate={news.estimate} />;
  if (news?.state === "failed") return <Failed run={news} />;
  if (news?.state === "done") return <Done run={news} />;
  if (pulse.value?.paused) return <Paused {...pulse.value.paused} />;
  if (edited.length) return <Unsynced paths={edited} />;
  if (!pulse.value?.resumable || resumeDismissedAfter.value === (latest?.id ?? 0)) return null;
  const text = latest?.state === "stopped" ? latest.message : "A run is unfinished.";
  return (
    <Bar mood="waiting" text={text} onClose={() => (resumeDismissedAfter.value = latest?.id ?? 0)}>
      <Button kind="quiet" onClick={abandonRun}>
        End the run
      </Button>
      <Button onClick={resume}>Resume</Button>
    </Bar>
  );
}

function Running({ run }: { run: Run }) {
  const isWatching = route.value.page === "write" && chapterNumber.value === run.chapter;
  const isWriting = run.task.command === "resume" || (run.task.command === "write" && run.task.count !== 1);
  const goesOn = isWriting && run.stage && run.chapter === nextUnwritten.value && !run.is_last_chapter;
  return (
    <Bar mood="running" text={run.log.findLast((line) => !line.notice)?.text ?? "Starting…"}>
      {run.chapter && !isWatching && <a href={chapterLink(run.chapter)}>Watch</a>}
      {run.stage && <Stages current={run.stage} />}
      {run.is_last_chapter && <span class="muted">Ends after this chapter</span>}
      {goesOn && (
        <Button label="Stop once this chapter is written" onClick={endAfterChapter}>
          Finish this chapter
        </Button>
      )}
      <Button onClick={stopRun}>Stop</Button>
    </Bar>
  );
}

function ConsentRequest({ run, estimate }: { run: Run; estimate: Schemas["RunEstimate"] }) {
  const done = run.state === "done" ? `${run.message} ` : "";
  const text = asksAboutSweep(run)
    ? `${done}Checking the book against your edits takes ${describeEstimate(estimate)}. That waits until you agree.`
    : `This run takes ${describeEstimate(estimate)}. Nothing has started.`;
  return (
    <Bar mood="waiting" text={text} onClose={close}>
      <Button kind="primary" onClick={() => acceptEstimate(run)}>
        Go ahead
      </Button>
    </Bar>
  );
}

function Failed({ run }: { run: Run }) {
  // Asking again for a number of chapters would write that many more.
  const isHalfDone = run.task.command === "write" && run.stage && pulse.value?.resumable;
  return (
    <Bar mood="failed" text={run.message} onClose={close}>
      <a href="#/model">Model settings</a>
      <Button onClick={isHalfDone ? resume : () => tryStartRun(run.task)}>Try again</Button>
    </Bar>
  );
}

function showTab(tab: SidebarTab) {
  if (route.value.page !== "write") navigate("#/write");
  showSidebar(tab);
}

function Done({ run }: { run: Run }) {
  const notices = run.log.filter(({ notice }) => notice).length;
  return (
    <Bar mood="done" text={run.message} onClose={close}>
      {notices > 0 && (
        <Button kind="quiet" onClick={() => showTab("run")}>
          {counted(notices, "notice")}
        </Button>
      )}
      {!["write", "findings"].includes(route.value.page) && findingsOf(run).length > 0 && (
        <Button onClick={() => showTab("findings")}>See the findings</Button>
      )}
      {pulse.value?.resumable && !pulse.value.paused && <Button onClick={resume}>Resume the rest</Button>}
      {run.proposal && <Button onClick={() => openProposal(run.proposal)}>See the changes</Button>}
      {run.task.command === "plan" && <a href="#/outline">Read the outline</a>}
      {run.chapter && run.versions.length > 0 && <a href={chapterLink(run.chapter, "versions")}>See what changed</a>}
    </Bar>
  );
}

function Paused({ at, chapter }: Schemas["Pause"]) {
  const [what, link] = {
    outline: ["the outline", "#/outline"],
    plan: ["its scenes", chapterLink(chapter)],
    chapter: ["what is written", chapterLink(Math.max(1, chapter - 1))],
  }[at];
  return (
    <Bar mood="waiting" text={`Paused before chapter ${chapter}. Read ${what}, and change anything you like.`}>
      <a href={link}>Read it</a>
      <Button kind="quiet" onClick={abandonRun}>
        End the run
      </Button>
      <Button kind="primary" onClick={resume}>
        Approve and continue
      </Button>
    </Bar>
  );
}

function Unsynced({ paths }: { paths: string[] }) {
  const others = paths.length > 1 ? ` and ${counted(paths.length - 1, "other file")}` : "";
  async function sync() {
    const { changes, ...impact } = await unwrap(api.POST("/api/v1/book/sync"));
    await status.reload();
    showImpact(impact);
    showToast(`${changes[0]?.message ?? "There was nothing to sync."} ${summariseImpact(impact)}`);
  }
  return (
    <Bar mood="waiting" text={`You changed \`${paths[0]}\`${others} in another editor.`}>
      <Button onClick={() => tryChange(sync)}>Sync</Button>
    </Bar>
  );
}

function Bar(props: { mood: string; text: string; onClose?: () => unknown; children?: ComponentChildren }) {
  return (
    <section class={`run-bar ${props.mood}`} aria-label="Run">
      <i class="lamp" />
      <p role="status">
        <Message text={props.text} />
      </p>
      {props.children}
      {props.onClose && <Button icon="close" label="Close" onClick={props.onClose} />}
    </section>
  );
}
