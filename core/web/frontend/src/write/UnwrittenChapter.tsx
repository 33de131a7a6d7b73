import { useComputed } from "@preact/signals";
import { api, unwrap } from "../api/client";
import { ProsePreview } from "../runs/ProsePreview";
import { isRunning, run, tryStartRun } from "../runs/run";
import { WritingCost } from "../runs/WritingCost";
import { chapters, nextUnwritten, pulse, unit } from "../state/book";
import { useRemote } from "../state/remote";
import { tryChange } from "../state/toasts";
import { Direction } from "../story/Direction";
import { ScenePlan } from "../story/ScenePlan";
import { useStory } from "../story/story";
import { Button } from "../ui/Button";
import { Loaded } from "../ui/Feedback";
import { counted, formatNumber } from "../ui/format";
import type { Draft } from "./draft";

export const readDrafted = (number: number) =>
  unwrap(api.GET("/api/v1/manuscript/chapters/{number}/drafted", { params: { path: { number } } }));

/** Shows a chapter that has no text yet: what is planned for it, and then its prose as it arrives. */
export function UnwrittenChapter({ draft }: { draft: Draft }) {
  const { number, target_length } = draft.saved.value;
  const story = useStory();
  const isPausedHere = !isRunning.value && pulse.value?.paused?.chapter === number;
  const live = useComputed(() => (run.value?.chapter === draft.saved.value.number ? run.value.passages : [])).value;
  const drafted = useRemote(() => readDrafted(number), [number, isRunning.value]).data.value?.scenes ?? [];
  const passages = live.length && (isRunning.value || !drafted.length) ? live : drafted;
  return (
    <div class="scrolling">
      <Loaded remote={story}>
        {({ chapters: outline, scenes }) => {
          const entry = outline[number - 1];
          const { title, synopsis, scene_lengths = [] } = entry ?? {};
          return (
            <div class="unwritten-chapter">
              <p class="eyebrow">
                {title === `Chapter ${number}` && !passages.length ? "Not written yet" : `Chapter ${number}`}
                {passages.length > 0 && " · first draft"}
              </p>
              <h2 class="chapter-title">{title || "Untitled"}</h2>
              {passages.length > 0 ? (
                <ProsePreview passages={passages} />
              ) : (
                <>
                  <p class="synopsis">{synopsis || "Nothing is planned for this chapter yet."}</p>
                  <p class="muted">
                    {counted(scene_lengths.length, "scene")}, {formatNumber(target_length)} {unit.value} ·{" "}
                    <a href="#/outline">Edit the outline</a>
                  </p>
                </>
              )}
              {entry && !isRunning.value && <Direction entry={entry} number={number} />}
              {isPausedHere && scenes.length > 0 && <ScenePlan scenes={scenes} />}
              {!isRunning.value && !isPausedHere && <WriteButtons draft={draft} isPlanned={!!synopsis} />}
            </div>
          );
        }}
      </Loaded>
    </div>
  );
}

function WriteButtons({ draft, isPlanned }: { draft: Draft; isPlanned: boolean }) {
  const first = nextUnwritten.value ?? draft.number;
  const isBegun = chapters.value[draft.number - 1]?.status === "in_progress";
  const count = chapters.value.slice(0, draft.number).filter(({ version }) => version === null).length;
  return (
    <div class="offers">
      <Button
        kind="primary"
        onClick={() => tryStartRun(count > 1 ? { command: "write", count } : { command: "finish_chapter" })}
      >
        {count > 1
          ? count > draft.number - first
            ? `Write chapters ${first} to ${draft.number}`
            : `Write the ${count} missing chapters up to here`
          : isBegun
            ? "Finish this chapter"
            : "Write this chapter"}
      </Button>
      {!isPlanned && <Button onClick={() => tryStartRun({ command: "plan" })}>Plan the book first</Button>}
      <Button icon="pen" onClick={() => tryChange(async () => draft.begin(await readDrafted(draft.number)))}>
        Write it myself
      </Button>
      {count === 1 && !isBegun && <WritingCost isToTheEnd={false} />}
    </div>
  );
}
