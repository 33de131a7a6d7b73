import { moveMark, removeMark, withHeldMark } from "./changes";
import type { Row } from "./marks";
import { focusPanel, NAME_COLUMN, select, selection } from "./selection";

const PAGE = 10;

/** Handles a key in the grid. `columns` lists those that it has, in order, from that of the names. */
export function pressInGrid(event: KeyboardEvent, rows: Row[], columns: number[]) {
  const { key, shiftKey } = event;
  if (event.altKey) return;
  const row = Math.max(
    0,
    rows.findIndex(({ fields }) => fields.name === selection.value?.thread),
  );
  const column = Math.max(0, columns.indexOf(selection.value?.column ?? NAME_COLUMN));
  const toMark = event.ctrlKey || event.metaKey;
  const marked = columns.flatMap((number, index) =>
    toMark && rows[row]?.marks.some(({ chapter }) => (chapter ?? 0) === number) ? index : [],
  );
  const target = (
    {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, toMark ? (marked.findLast((index) => index < column) ?? 0) : column - 1],
      ArrowRight: [row, toMark ? (marked.find((index) => index > column) ?? column) : column + 1],
      PageUp: [row, column - PAGE],
      PageDown: [row, column + PAGE],
      Home: [row, 0],
      End: [row, columns.length],
    } as Record<string, [number, number]>
  )[key];

  if (shiftKey && (key === "ArrowLeft" || key === "ArrowRight")) {
    const by = key === "ArrowLeft" ? -1 : 1;
    withHeldMark(async (thread, mark, from) => {
      if (from + by >= 0 && columns.includes(from + by)) await moveMark(thread, mark, from + by);
    });
  } else if (target) {
    const thread = within(rows, target[0])?.fields.name;
    if (thread) select({ thread, column: within(columns, target[1]) ?? NAME_COLUMN });
  } else if (key === "Enter" || key === "F2") {
    select({ thread: rows[row]?.fields.name ?? "", column: columns[column] ?? NAME_COLUMN });
    focusPanel();
  } else if (key === "Delete" || key === "Backspace") event.repeat || withHeldMark(removeMark);
  else return;
  event.preventDefault();
}

const within = <T>(list: T[], index: number) => list[Math.max(0, Math.min(list.length - 1, index))];
