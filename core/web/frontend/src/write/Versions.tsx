import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { showImpact } from "../findings/impact";
import { run } from "../runs/run";
import { unit } from "../state/book";
import { useRemote } from "../state/remote";
import { tryChange } from "../state/toasts";
import { Button } from "../ui/Button";
import { EmptyState, Loaded } from "../ui/Feedback";
import { formatDateTime, formatNumber, humanise } from "../ui/format";
import { saveDraft } from "./currentChapter";
import type { Draft } from "./draft";
import { SideBySide } from "./SideBySide";

type Version = Schemas["VersionResponse"];

const ORIGINS: Record<string, string> = { draft: "Model’s draft", edit: "Your edit", import: "Imported" };

/** Lists a chapter's versions, compares one with the current text, and reverts to it. */
export function Versions({ draft }: { draft: Draft }) {
  const params = { path: { number: draft.number } };
  const versions = useRemote(() => unwrap(api.GET("/api/v1/manuscript/chapters/{number}/versions", { params })));
  return (
    <div class="scrolling">
      <div class="wide-view">
        <Loaded remote={versions}>
          {(all) => {
            const current = all.find((version) => version.current);
            if (current)
              return (
                <History key={`${current.version}/${all.length}`} chapter={draft.number} all={all} current={current} />
              );
            return <EmptyState title="This chapter has no versions yet" />;
          }}
        </Loaded>
      </div>
    </div>
  );
}

/** Gives the last take that the latest run made of this chapter, unless the author has since chosen or saved another. */
function waitingTake(chapter: number, current: number) {
  const takes = run.value?.chapter === chapter ? run.value.versions : [];
  return takes.length > 1 && takes.every((take) => take > current) ? takes.at(-1) : undefined;
}

function History({ chapter, all, current }: { chapter: number; all: Version[]; current: Version }) {
  const picked = useSignal(waitingTake(chapter, current.version));
  const [other, now] = [picked.value, current.version];
  const params = {
    path: { number: chapter },
    query: other ? { from: Math.min(other, now), to: Math.max(other, now) } : {},
  };
  const diff = useRemote(() => unwrap(api.GET("/api/v1/manuscript/chapters/{number}/diff", { params })), [other]);
  const chosen = other ?? diff.data.value?.from;
  return (
    <>
      <ol class="versions" aria-label="Versions">
        {all.toReversed().map(({ version, origin, saved_at, length }) => (
          <li key={version}>
            <button
              type="button"
              aria-pressed={version === chosen}
              disabled={version === current.version}
              onClick={() => (picked.value = version)}
            >
              <b>Version {version}</b>
              <span>{ORIGINS[origin] ?? humanise(origin)}</span>
              <span class="muted roomy">{formatDateTime(saved_at)}</span>
              <span class="muted">
                {formatNumber(length)} {unit.value}
              </span>
              <span>{version === current.version && <span class="tag">Current</span>}</span>
            </button>
          </li>
        ))}
      </ol>
      {all.length > 1 ? (
        <Loaded remote={diff}>{(found) => <Comparison diff={found} current={now} />}</Loaded>
      ) : (
        <EmptyState title="Nothing to compare yet">
          <p>Every save, rewrite and fix makes a version, and none is ever overwritten.</p>
        </EmptyState>
      )}
    </>
  );
}

function revert(number: number, version: number) {
  return tryChange(async () => {
    await saveDraft();
    const request = { params: { path: { number } }, body: { version } };
    const reverted = await unwrap(api.POST("/api/v1/manuscript/chapters/{number}/revert", request));
    showImpact(reverted);
  });
}

function Comparison({ diff, current }: { diff: Schemas["VersionDiff"]; current: number }) {
  const other = diff.from === current ? diff.to : diff.from;
  const label = (version: number) => `Version ${version}${version === current ? " (current)" : ""}`;
  return (
    <>
      <div class="heading">
        <h3>What changed</h3>
        <Button icon="undo" onClick={() => revert(diff.chapter, other)}>
          {other < current ? "Revert to" : "Use"} version {other}
        </Button>
      </div>
      <SideBySide changes={diff.changes} labels={[label(diff.from), label(diff.to)]} />
    </>
  );
}
