import { MOD } from "../ui/format";
import { CellPanel } from "./CellPanel";
import type { Row } from "./marks";
import { PlanNoticedThread } from "./PlanNoticedThread";
import { focusGrid, isAddingThread, NAME_COLUMN, selection } from "./selection";
import { ThreadForm } from "./ThreadForm";

/** Shows the editor for what is chosen in the grid. Esc goes back to the grid, and keeps what was typed. */
export function ThreadPanel({ rows, last }: { rows: Row[]; last: number }) {
  return (
    <aside class="scrolling" aria-label="Details" onKeyDown={({ key }) => key === "Escape" && focusGrid()}>
      <Contents rows={rows} last={last} />
    </aside>
  );
}

function Contents({ rows, last }: { rows: Row[]; last: number }) {
  const chosen = selection.value;
  const row = rows.find(({ fields }) => fields.name === chosen?.thread);
  if (isAddingThread.value) return <ThreadForm key="" last={last} />;
  if (!chosen || !row) return <Keys />;
  if (chosen.column !== NAME_COLUMN) {
    return <CellPanel key={`${chosen.column} ${chosen.thread}`} row={row} column={chosen.column} last={last} />;
  }
  if (row.planned) return <ThreadForm key={JSON.stringify(row.fields)} fields={row.fields} last={last} />;
  return (
    <>
      <h3>{chosen.thread}</h3>
      <PlanNoticedThread row={row} />
    </>
  );
}

function Keys() {
  return (
    <div class="grid-keys muted">
      <p>Choose a cell to read its quotes, add a clue or set the reveal. Choose a thread’s name to change its truth.</p>
      <p>Drag a clue or a reveal along its row to move it.</p>
      <p>
        In the grid, the arrows move about, <kbd>Enter</kbd> edits and <kbd>Esc</kbd> comes back. <kbd>Shift</kbd> with{" "}
        <kbd>←</kbd> or <kbd>→</kbd> moves a clue, <kbd>{MOD}</kbd> with them jumps to the next, and <kbd>Delete</kbd>{" "}
        removes one.
      </p>
    </div>
  );
}
