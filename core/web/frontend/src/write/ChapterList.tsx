import { useComputed } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { ChapterStatus } from "../api/types";
import { ReadMark } from "../findings/Coverage";
import { findingsByChapter, reveal } from "../findings/places";
import { isRunning, run } from "../runs/run";
import { chapters, status, unit } from "../state/book";
import { uncoverPage } from "../state/panels";
import { chapterLink, go } from "../state/route";
import { classes, figure, percent } from "../ui/format";
import { Icon } from "../ui/Icon";
import { chapterNumber, draft } from "./current";

const BLOCK = 16;
const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

/** The list is one stop for Tab, and the arrow keys move within it. */
function step(event: KeyboardEvent) {
  const next = chapterNumber.value + (STEPS[event.key] ?? Number.NaN);
  if (!chapters.value[next - 1]) return;
  event.preventDefault();
  go(chapterLink(next));
  document.querySelector<HTMLElement>(`.chapters a[href="${chapterLink(next)}"]`)?.focus();
}

/** The browser lays out only the blocks that are in view, so a long list costs no more than a short one. */
const inBlocks = (all: ChapterStatus[]) =>
  Array.from({ length: Math.ceil(all.length / BLOCK) }, (_, index) => all.slice(index * BLOCK, (index + 1) * BLOCK));

export function ChapterList() {
  const length = status.data.value?.length ?? 0;
  const target = chapters.value.reduce((sum, chapter) => sum + chapter.target_length, 0);
  return (
    <nav class="chapters" aria-label="Chapters">
      <div class="scrolling">
        {inBlocks(chapters.value).map((block, index) => (
          <ol key={index} class="block" style={{ "--rows": block.length }} onKeyDown={step}>
            {block.map((chapter) => (
              <Row key={chapter.number} chapter={chapter} />
            ))}
          </ol>
        ))}
      </div>
      <footer>
        <span>
          {figure(length)} of {figure(target)} {unit.value}
        </span>
        <span class="meter">
          <i style={{ width: percent(length, target) }} />
        </span>
      </footer>
    </nav>
  );
}

/** It listens only to what concerns it, so turning a page redraws two rows, however many there are. */
function Row({ chapter }: { chapter: ChapterStatus }) {
  const { number } = chapter;
  const element = useRef<HTMLLIElement>(null);
  const isOpen = useComputed(() => chapterNumber.value === number).value;
  const isBusy = useComputed(() => isRunning.value && run.value?.chapter === number).value;
  const errors = useComputed(
    () => findingsByChapter.value.get(number)?.filter(({ severity }) => severity === "error").length ?? 0,
  ).value;
  useEffect(() => {
    if (isOpen) element.current?.scrollIntoView({ block: "nearest" });
  }, [isOpen]);
  return (
    <li ref={element} class={classes(chapter.version === null && "unwritten", isOpen && "open")}>
      <a href={chapterLink(number)} aria-current={isOpen && "page"} tabIndex={isOpen ? 0 : -1} onClick={uncoverPage}>
        <span class="number">{number}</span>
        <span class="title">{chapter.title || "Untitled"}</span>
        {chapter.locked && <Icon name="locked" />}
        {isBusy && <i class="lamp" title="The model is at work here" />}
        {errors > 0 && (
          <span class="count error" title="Errors">
            {errors}
          </span>
        )}
        {chapter.length > 0 && <small>{figure(chapter.length)}</small>}
        {chapter.version !== null && <ReadMark read={chapter.read} />}
      </a>
      {isOpen && <Scenes chapter={number} />}
    </li>
  );
}

function Scenes({ chapter }: { chapter: number }) {
  const open = draft.value;
  if (open?.saved.value.number !== chapter) return null;
  return (
    <ol class="scenes" aria-label="Scenes">
      {open.scenes.value.map(({ number: scene, from, to }) => {
        const target = open.saved.value.cards[scene - 1]?.target_length;
        return (
          <li key={scene}>
            <button
              type="button"
              aria-current={open.scene.value === scene}
              onClick={() => reveal({ chapter, scene, paragraph: 1, quote: "" })}
            >
              <span class="title">{open.text.value.slice(from, Math.min(to, from + 60)).replace(/[*_]/g, "")}</span>
              <small>
                {figure(open.lengths.value[scene - 1] ?? 0)}
                {target && ` / ${figure(target)}`}
              </small>
            </button>
          </li>
        );
      })}
    </ol>
  );
}
