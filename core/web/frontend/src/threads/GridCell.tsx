// biome-ignore-all lint/a11y/useSemanticElements: a table cannot leave out the columns that are not in view
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid holds the focus, and names its active cell
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the grid takes the keys for all its cells

import { tryChange } from "../state/toasts";
import { classNames } from "../ui/format";
import { moveMark } from "./changes";
import { describeMark, headingOf, isMovable, type Mark, type Row, signOf } from "./marks";
import { SignIcon } from "./SignIcon";
import { focusPanel, marksIn, select } from "./selection";

/** The id of the chosen cell, by which the grid tells a screen reader where the keyboard is. */
export const CHOSEN_CELL = "chosen-cell";

let dragged: { thread: string; mark: Mark } | null = null;

interface Props {
  row: Row;
  column: number;
  index: number;
  isChosen: boolean;
  /** Whether the thread runs through this chapter. */
  isRunning: boolean;
}

/** Shows what one thread has in one chapter. A clue or a reveal can be dragged along its row. */
export function GridCell({ row, column, index, isChosen, isRunning }: Props) {
  const [thread, marks] = [row.fields.name, marksIn(row, column)];
  const said = marks.map(describeMark).join(". ");
  return (
    <div
      id={isChosen ? CHOSEN_CELL : undefined}
      class={classNames("cell", isRunning && "running")}
      role="gridcell"
      aria-colindex={index}
      aria-selected={isChosen}
      aria-label={`${thread}, ${column ? `chapter ${column}` : "no chapter yet"}: ${said || "nothing"}`}
      title={said}
      onClick={() => select({ thread, column })}
      onDblClick={focusPanel}
      onDragOver={(event) => dragged?.thread === thread && event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault();
        const mark = dragged?.mark;
        if (mark) tryChange(() => moveMark(thread, mark, column));
      }}
    >
      {marks.map((mark, place) => (
        // biome-ignore lint/a11y/noStaticElementInteractions: Shift with an arrow does the same
        <span
          key={place}
          class="grid-mark"
          draggable={isMovable(mark)}
          onDragStart={(event) => {
            event.dataTransfer?.setData("text/plain", mark.text);
            dragged = { thread, mark };
          }}
          onDragEnd={() => (dragged = null)}
        >
          <SignIcon sign={signOf(mark)} />
          <span>{mark.kind === "clue" ? mark.text : headingOf(mark)}</span>
        </span>
      ))}
    </div>
  );
}
