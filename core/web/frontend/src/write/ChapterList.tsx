import { useComputed } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { ChapterStatus } from "../api/types";
import { findingsByChapter } from "../findings/locations";
import { CoverageMark } from "../reading/Coverage";
import { isRunning, run } from "../runs/run";
import { chapters, status, unit } from "../state/book";
import { closeOverlayPanels } from "../state/panels";
import { chapterLink, navigate } from "../state/route";
import { inTurn } from "../structure/arrange";
import { appendChapter } from "../structure/chapterActions";
import { chapterDropZone, dragHandle } from "../structure/dragging";
import { chapterMenu, onChapterKey, STEPS } from "../structure/menus";
import { onRowContextMenu, RowMenuButton } from "../structure/RowMenu";
import { SceneList } from "../structure/SceneList";
import { Button } from "../ui/Button";
import { Meter } from "../ui/Feedback";
import { classNames, formatNumber } from "../ui/format";
import { Icon } from "../ui/Icon";
import { chapterNumber } from "./currentChapter";

const BLOCK = 16;

/** Moves through the chapters with the arrow keys. The list is one stop for Tab. */
function step(event: KeyboardEvent) {
  const next = chapterNumber.value + (STEPS[event.key] ?? Number.NaN);
  if (event.altKey || !chapters.value[next - 1]) return;
  event.preventDefault();
  navigate(chapterLink(next));
  document.querySelector<HTMLElement>(`.chapters a[href="${chapterLink(next)}"]`)?.focus();
}

/** Groups the chapters in blocks. The browser lays out only those in view, so a long list stays fast. */
const inBlocks = (all: ChapterStatus[]) =>
  Array.from({ length: Math.ceil(all.length / BLOCK) }, (_, index) => all.slice(index * BLOCK, (index + 1) * BLOCK));

/** Lists the chapters, with the open one's scenes and the book's length. */
export function ChapterList() {
  const length = status.data.value?.length ?? 0;
  const target = chapters.value.reduce((sum, chapter) => sum + chapter.target_length, 0);
  return (
    <nav class="chapters" aria-label="Chapters">
      <div class="scrolling">
        {inBlocks(chapters.value).map((block, index) => (
          <ol key={index} class="block" style={{ "--rows": block.length }} onKeyDown={step}>
            {block.map((chapter) => (
              <Row key={`${chapter.id}:${chapter.number}`} chapter={chapter} />
            ))}
          </ol>
        ))}
      </div>
      <footer>
        <span>
          {formatNumber(length)} of {formatNumber(target)} {unit.value}
        </span>
        <Meter part={length} whole={target} />
        <Button icon="plus" label="Add a chapter at the end" onClick={() => inTurn(appendChapter)} />
      </footer>
    </nav>
  );
}

/**
 * Shows one chapter. It listens only to what concerns it, so turning a page redraws two rows, however many there are.
 */
function Row({ chapter }: { chapter: ChapterStatus }) {
  const { number } = chapter;
  const element = useRef<HTMLLIElement>(null);
  const isOpen = useComputed(() => chapterNumber.value === number).value;
  const isBusy = useComputed(() => isRunning.value && run.value?.chapter === number).value;
  const errors = useComputed(
    () => findingsByChapter.value.get(number)?.filter(({ severity }) => severity === "error").length ?? 0,
  ).value;
  const onKey = (event: KeyboardEvent) => onChapterKey(event, chapter);
  useEffect(() => {
    if (isOpen) element.current?.scrollIntoView({ block: "nearest" });
  }, [isOpen]);
  return (
    <li
      ref={element}
      class={classNames(chapter.version === null && "unwritten", isOpen && "open")}
      {...chapterDropZone(chapter)}
    >
      <div class="row">
        <a
          onContextMenu={onRowContextMenu}
          onKeyDown={onKey}
          data-chapter={chapter.id}
          {...dragHandle(chapter)}
          href={chapterLink(number)}
          aria-current={isOpen && "page"}
          tabIndex={isOpen ? 0 : -1}
          onClick={closeOverlayPanels}
        >
          <span class="number">{number}</span>
          <span class="title" title={chapter.title}>
            {chapter.short_title || "Untitled"}
          </span>
          {chapter.locked && <Icon name="locked" />}
          {isBusy && <i class="lamp" title="The model is at work here" />}
          {errors > 0 && (
            <span class="count error" title="Errors">
              {errors}
            </span>
          )}
          {chapter.length > 0 && <small>{formatNumber(chapter.length)}</small>}
          {chapter.version !== null && <CoverageMark read={chapter.read} />}
        </a>
        <RowMenuButton
          name={`Options for chapter ${number}`}
          groups={() => chapterMenu(chapter)}
          isLocked={chapter.locked}
          onKeyDown={onKey}
          tabIndex={isOpen ? 0 : -1}
        />
      </div>
      {isOpen && <SceneList chapter={chapter} />}
    </li>
  );
}
