import { signal } from "@preact/signals";
import type { Mark, Row } from "./marks";

/** The column of a thread's name. Column 0 has what has no chapter yet, and the rest are chapters. */
export const NAME_COLUMN = -1;

interface Selection {
  thread: string;
  column: number;
  /** The words of the mark that was last moved here, which is the one that the next key moves. */
  held?: string;
}

/** The chosen cell. It outlives the page, so that Back from a quote finds it again. */
export const selection = signal<Selection | null>(null);
export const isAddingThread = signal(false);

export function select(cell: Selection | null) {
  selection.value = cell;
  isAddingThread.value = false;
}

export const marksIn = (row: Row, column: number): Mark[] =>
  row.marks.filter(({ chapter }) => (chapter ?? 0) === column);

function focusFirst(...selectors: string[]) {
  const found = selectors.map((selector) => document.querySelector<HTMLElement>(`.threads ${selector}`));
  found.find(Boolean)?.focus();
}

export const focusGrid = () => focusFirst(".thread-grid", "input");

/** Puts the keyboard in the panel beside the grid, once that shows the selection. */
export const focusPanel = () => requestAnimationFrame(() => focusFirst("aside :is(textarea, input)", "aside button"));
