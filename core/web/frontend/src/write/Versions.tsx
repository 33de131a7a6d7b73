import { useSignal } from "@preact/signals";
import { answer, api } from "../api/client";
import type { Schemas } from "../api/types";
import { inBrief, showImpact } from "../findings/impact";
import { unit } from "../state/book";
import { useRemote } from "../state/remote";
import { attempt, tell } from "../state/toasts";
import { Button } from "../ui/Button";
import { figure, moment, spelled } from "../ui/format";
import { Empty, Loaded } from "../ui/States";
import { saveDraft } from "./current";
import type { Draft } from "./draft";
import { SideBySide } from "./SideBySide";

type Version = Schemas["VersionResponse"];

const ORIGINS: Record<string, string> = { draft: "Model’s draft", edit: "Your edit", import: "Imported" };

export function Versions({ draft }: { draft: Draft }) {
  const params = { path: { number: draft.number } };
  const versions = useRemote(() => answer(api.GET("/api/v1/manuscript/chapters/{number}/versions", { params })));
  return (
    <div class="scrolling">
      <div class="spread">
        <Loaded remote={versions}>
          {(all) => {
            const current = all.find((version) => version.current);
            if (current)
              return (
                <History key={`${current.version}/${all.length}`} chapter={draft.number} all={all} current={current} />
              );
            return <Empty title="This chapter has no versions yet" />;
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
              <span>{ORIGINS[origin] ?? spelled(origin)}</span>
              <span class="muted roomy">{moment(saved_at)}</span>
              <span class="muted">
                {figure(length)} {unit.value}
              </span>
              <span>{version === current.version && <span class="tag">Current</span>}</span>
            </button>
          </li>
        ))}
      </ol>
      {chosen.value ? (
        <Comparison chapter={chapter} other={chosen.value} current={current.version} />
      ) : (
        <Empty title="Nothing to compare yet">
          <p>Every save, rewrite and fix makes a version, and none is ever overwritten.</p>
        </Empty>
      )}
    </>
  );
}

function revert(number: number, version: number) {
  return attempt(async () => {
    await saveDraft();
    const request = { params: { path: { number } }, body: { version } };
    const reverted = await answer(api.POST("/api/v1/manuscript/chapters/{number}/revert", request));
    showImpact(reverted);
    tell(`Chapter ${number} is at version ${version}, with its facts. ${inBrief(reverted)}`);
  });
}

function Comparison({ chapter, other, current }: { chapter: number; other: number; current: number }) {
  const params = { path: { number: chapter }, query: { from: Math.min(other, current), to: Math.max(other, current) } };
  const diff = useRemote(() => answer(api.GET("/api/v1/manuscript/chapters/{number}/diff", { params })), [other]);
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
