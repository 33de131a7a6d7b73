import { useEffect, useMemo } from "preact/hooks";
import { isTyping } from "../shell/shortcuts";
import { pendingProposals } from "../state/book";
import { closeDialog } from "../state/panels";
import { revision } from "../state/remote";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { EmptyState, Loaded } from "../ui/Feedback";
import { SearchBox } from "../ui/Form";
import { counted, formatNumber } from "../ui/format";
import { ProposalRow } from "./ProposalRow";
import { ReviewQueue } from "./queue";

const PAGE = 50;
const MOVING = /^(arrow.*|j|k)$/i;
const HINTS = { "↑↓": "move", X: "select", A: "approve", R: "reject", C: "correct", U: "undo" };

function keysFor(queue: ReviewQueue): Record<string, () => unknown> {
  const move = (by: number) => () => queue.moveTo(queue.cursor.value + by);
  return {
    arrowdown: move(1),
    arrowup: move(-1),
    j: move(1),
    k: move(-1),
    x: () => queue.toggle(),
    "*": () => queue.toggleAll(),
    a: () => queue.decide("approved"),
    r: () => queue.decide("rejected"),
    c: () => (queue.correcting.value = queue.current.value ?? null),
    u: () => queue.undo(),
  };
}

/** Lets the author approve, reject or correct the pending facts, by mouse or keyboard. */
export function ReviewDialog() {
  const queue = useMemo(() => new ReviewQueue(), []);
  useEffect(() => {
    const keys = keysFor(queue);
    function onKey(event: KeyboardEvent) {
      const mod = event.ctrlKey || event.metaKey;
      const command = keys[mod ? ({ a: "*", z: "u" }[event.key] ?? "") : event.key.toLowerCase()];
      if (!command || event.altKey || isTyping(event) || queue.isCorrecting.value) return;
      event.preventDefault();
      if (!event.repeat || MOVING.test(event.key)) command(); // A held key decides one fact, and not the whole queue.
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [queue]);

  useEffect(() => void queue.latest.reload(), [revision.value]);

  const latest = queue.latest.data.value;
  return (
    <Dialog wide title="Review facts" onClose={closeDialog}>
      <Toolbar queue={queue} />
      <div class="scrolling proposals" tabIndex={-1} data-first>
        <Loaded remote={pendingProposals}>{() => <Rows queue={queue} />}</Loaded>
      </div>
      <footer class="review-footer">
        <span class="hints with-keyboard">
          {Object.entries(HINTS).map(([key, does]) => (
            <span key={key}>
              <kbd>{key}</kbd> {does}
            </span>
          ))}
        </span>
        <span class="latest" role="status">
          {latest?.summary}
        </span>
        <Button icon="undo" disabled={!latest} onClick={() => queue.undo()}>
          Undo
        </Button>
      </footer>
    </Dialog>
  );
}

function Toolbar({ queue }: { queue: ReviewQueue }) {
  const [total, chosen] = [queue.rows.value.length, queue.chosen.value.length];
  const count = chosen
    ? `${formatNumber(chosen)} of ${formatNumber(total)} selected`
    : `${counted(total, "fact")} pending`;
  return (
    <div class="review-bar">
      <label class="check">
        <input
          type="checkbox"
          aria-label={`Select all: ${count}`}
          checked={chosen > 0 && chosen === total}
          indeterminate={chosen > 0 && chosen < total}
          onChange={() => queue.toggleAll()}
        />
        {count}
      </label>
      <SearchBox label="Filter by name or chapter" value={queue.query} />
      <Button disabled={!chosen} onClick={() => queue.decide("approved")}>
        Approve selected
      </Button>
      <Button disabled={!chosen} onClick={() => queue.decide("rejected")}>
        Reject selected
      </Button>
    </div>
  );
}

function Rows({ queue }: { queue: ReviewQueue }) {
  const [rows, cursor] = [queue.rows.value, queue.cursor.value];
  if (!rows.length) {
    return (
      <EmptyState title={queue.query.value ? "No pending fact matches" : "Nothing waits for review"}>
        <p>Facts that SAGA is unsure of wait here. Until you approve one, it cannot cause an error.</p>
      </EmptyState>
    );
  }
  const shown = (Math.floor(cursor / PAGE) + 1) * PAGE;
  return (
    <>
      {rows.slice(0, shown).map((proposal, index) => (
        <ProposalRow
          key={proposal.id}
          queue={queue}
          proposal={proposal}
          isCurrent={index === cursor}
          isSelected={queue.selected.value.has(proposal.id)}
        />
      ))}
      {rows.length > shown && (
        <p class="more">
          <Button kind="quiet" onClick={() => queue.moveTo(shown)}>
            Show more ({formatNumber(rows.length - shown)} left)
          </Button>
        </p>
      )}
    </>
  );
}
