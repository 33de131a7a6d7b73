import { api, unwrap } from "../api/client";
import { closeDialog } from "../state/panels";
import { useRemote } from "../state/remote";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { EmptyState, Loaded } from "../ui/Feedback";
import { formatDateTime } from "../ui/format";
import { type HistoryEntry, reverse } from "./undo";

/** Lists the recent changes, each with its Undo or Redo. */
export function HistoryDialog() {
  const changes = useRemote(() => unwrap(api.GET("/api/v1/history")));
  return (
    <Dialog title="History" onClose={closeDialog}>
      <Loaded remote={changes}>
        {(listed) =>
          listed.length ? (
            <>
              <p class="muted">To take back what you typed, use the chapter’s Versions tab.</p>
              <ol class="change-history" aria-label="Recent changes">
                {listed.map((change) => (
                  <ChangeRow key={change.id} change={change} />
                ))}
              </ol>
            </>
          ) : (
            <EmptyState title="Nothing to undo yet">
              <p>What you delete, move or replace is listed here. Earlier texts of a chapter are under Versions.</p>
            </EmptyState>
          )
        }
      </Loaded>
    </Dialog>
  );
}

function ChangeRow({ change }: { change: HistoryEntry }) {
  return (
    <li>
      <p>
        {change.undone ? <s>{change.label}</s> : change.label}
        <small>
          {change.undone && "Undone "}
          {formatDateTime(change.at)}
        </small>
      </p>
      <Button onClick={() => reverse(change)}>
        {change.undone ? "Redo" : "Undo"}
        <span class="unseen"> {change.label}</span>
      </Button>
    </li>
  );
}
