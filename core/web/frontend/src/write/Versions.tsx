import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { showImpact, summariseImpact } from "../findings/impact";
import { unit } from "../state/book";
import { useRemote } from "../state/remote";
import { showToast, tryChange } from "../state/toasts";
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

function History({ chapter, all, current }: { chapter: number; all: Version[]; current: Version }) {
  const others = all.filter((version) => version !== current);
  const chosen = useSignal(others.at(-1)?.version);
  return (
    <>
      <ol class="versions" aria-label="Versions">
        {all.toReversed().map(({ version, origin, saved_at, length }) => (
          <li key={version}>
            <button
              type="button"
              aria-pressed={version === chosen.value}
              disabled={version === current.version}
              onClick={() => (chosen.value = version)}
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
      {chosen.value ? (
        <Comparison chapter={chapter} other={chosen.value} current={current.version} />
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
    showToast(`Chapter ${number} is at version ${version}, with its facts. ${summariseImpact(reverted)}`);
  });
}

function Comparison({ chapter, other, current }: { chapter: number; other: number; current: number }) {
  const params = { path: { number: chapter }, query: { from: Math.min(other, current), to: Math.max(other, current) } };
  const diff = useRemote(() => unwrap(api.GET("/api/v1/manuscript/chapters/{number}/diff", { params })), [other]);
  const label = (version: number) => `Version ${version}${version === current ? " (current)" : ""}`;
  return (
    <>
      <div class="heading">
        <h3>What changed</h3>
        <Button icon="undo" onClick={() => revert(chapter, other)}>
          {other < current ? "Revert to" : "Use"} version {other}
        </Button>
      </div>
      <Loaded remote={diff}>
        {(found) => <SideBySide changes={found.changes} labels={[label(found.from), label(found.to)]} />}
      </Loaded>
    </>
  );
}
