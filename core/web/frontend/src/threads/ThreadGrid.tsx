// biome-ignore-all lint/a11y/useSemanticElements: a table cannot leave out the columns that are not in view
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid holds the focus, and names its active cell
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the grid takes the keys for all its cells

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { chapters } from "../state/book";
import { classNames } from "../ui/format";
import { CHOSEN_CELL, GridCell } from "./GridCell";
import { pressInGrid } from "./gridKeys";
import { type Row, standingOf } from "./marks";
import { focusPanel, NAME_COLUMN, select, selection } from "./selection";

const NAMES_WIDTH = 200;
/** Columns that are drawn on each side of those in view. */
const SPARE = 3;

interface Props {
  rows: Row[];
  /** The number of the last chapter. */
  last: number;
  showsWords: boolean;
}

/** Shows threads by chapter. Only the columns in view are drawn, so the grid holds the focus and names its cell. */
export function ThreadGrid({ rows, last, showsWords }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const scrolled = useSignal(0);
  const chosen = selection.value;
  const first = rows.some(({ marks }) => marks.some(({ chapter }) => !chapter)) ? 0 : 1;
  const columns = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  const width = showsWords ? 148 : 46;
  const skipped = Math.max(0, Math.min(Math.floor(scrolled.value / width), columns.length) - SPARE);
  const drawn = columns.slice(skipped, skipped + Math.ceil(screen.width / width) + 2 * SPARE);
  const isChosen = (row: Row, column: number) => chosen?.thread === row.fields.name && chosen.column === column;
  const isOnShow = rows.some((row) => [NAME_COLUMN, ...drawn].some((column) => isChosen(row, column)));

  useLayoutEffect(() => {
    const grid = element.current;
    if (!grid || !chosen) return;
    const left = Math.max(0, chosen.column - first) * width;
    if (chosen.column !== NAME_COLUMN) {
      grid.scrollLeft = Math.min(left, Math.max(grid.scrollLeft, left + width + NAMES_WIDTH - grid.clientWidth));
    }
    scrolled.value = grid.scrollLeft;
    grid.querySelector(".is-chosen > .name")?.scrollIntoView({ block: "nearest" });
  }, [chosen, width]);

  const gap = <div class="gap" style={{ width: `${skipped * width}px` }} />;
  return (
    <div
      ref={element}
      class={classNames("thread-grid", showsWords && "with-words")}
      style={{ "--column": `${width}px`, "--names": `${NAMES_WIDTH}px`, "--columns": columns.length }}
      role="grid"
      tabIndex={0}
      aria-label="Threads by chapter"
      aria-colcount={columns.length + 1}
      aria-activedescendant={isOnShow ? CHOSEN_CELL : undefined}
      onScroll={({ currentTarget }) => (scrolled.value = currentTarget.scrollLeft)}
      onKeyDown={(event) => pressInGrid(event, rows, [NAME_COLUMN, ...columns])}
    >
      <div class="line head" role="row">
        <div class="name" role="columnheader" aria-colindex={1}>
          Thread
        </div>
        {gap}
        {drawn.map((column) => (
          <ChapterHeading key={column} column={column} index={column - first + 2} />
        ))}
      </div>
      {rows.map((row) => {
        const [thread, numbers] = [row.fields.name, row.marks.flatMap(({ chapter }) => chapter ?? [])];
        const [from, to] = [Math.min(...numbers), row.open && !Number(row.reveal) ? last : Math.max(...numbers)];
        return (
          <div key={thread} class={classNames("line", chosen?.thread === thread && "is-chosen")} role="row">
            <div
              id={isChosen(row, NAME_COLUMN) ? CHOSEN_CELL : undefined}
              class="name"
              role="rowheader"
              aria-colindex={1}
              aria-selected={isChosen(row, NAME_COLUMN)}
              onClick={() => select({ thread, column: NAME_COLUMN })}
              onDblClick={focusPanel}
            >
              <b>{thread}</b>
              <small>{standingOf(row)}</small>
            </div>
            {gap}
            {drawn.map((column) => (
              <GridCell
                key={column}
                row={row}
                column={column}
                index={column - first + 2}
                isChosen={isChosen(row, column)}
                isRunning={from <= column && column <= to}
              />
            ))}
          </div>
        );
      })}
    </div>
  );
}

function ChapterHeading({ column, index }: { column: number; index: number }) {
  const chapter = chapters.value[column - 1];
  const isWritten = !!chapter?.version;
  const title = column ? (chapter?.short_title ?? "") : "No chapter yet";
  const label = column ? `Chapter ${column}${isWritten ? "" : ", not written"}: ${title}` : title;
  return (
    <div
      class={classNames("cell", isWritten && "written", selection.value?.column === column && "is-chosen")}
      role="columnheader"
      aria-colindex={index}
      aria-label={label}
      title={label}
    >
      <b>{column || "?"}</b>
      <span>{title}</span>
    </div>
  );
}
