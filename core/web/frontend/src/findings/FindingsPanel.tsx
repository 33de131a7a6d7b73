import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { ChapterStatus } from "../api/types";
import { isRunning } from "../runs/run";
import { chapters, findings } from "../state/book";
import { openDialog } from "../state/panels";
import { useRemote } from "../state/remote";
import { Button } from "../ui/Button";
import { EmptyState, Loaded } from "../ui/Feedback";
import { counted } from "../ui/format";
import { chapterNumber } from "../write/currentChapter";
import { Coverage, formatChapterRanges, UncheckedEditsNotice } from "./Coverage";
import { isStalePlan } from "./FindingCard";
import { FindingList } from "./FindingList";
import { ImpactReport } from "./ImpactReport";
import { allFindings, findingsByChapter } from "./locations";
import { openErrors, openMend, undoMend } from "./mendState";

/** Shows the findings of the open chapter or the whole book, in the sidebar. */
export function FindingsPanel() {
  const wholeBook = useSignal(false);
  const here = findingsByChapter.value.get(chapterNumber.value) ?? [];
  const found = wholeBook.value ? allFindings.value : here;
  const written = chapters.value.filter(
    ({ number, version }) => version !== null && (wholeBook.value || number === chapterNumber.value),
  );
  return (
    <div class="panel">
      <UncheckedEditsNotice />
      <BookActions />
      <ImpactReport />
      <Loaded remote={findings}>
        {() => (
          <>
            <div class="switch">
              <Button pressed={!wholeBook.value} onClick={() => (wholeBook.value = false)}>
                This chapter <small>{here.length}</small>
              </Button>
              <Button pressed={wholeBook.value} onClick={() => (wholeBook.value = true)}>
                Whole book <small>{allFindings.value.length}</small>
              </Button>
            </div>
            {written.length > 0 && <Coverage of={written} />}
            {found.length ? <FindingList found={found} /> : <NoFindings written={written} />}
          </>
        )}
      </Loaded>
    </div>
  );
}

/** Offers the actions on all the book's findings at once. */
function BookActions() {
  const mended = useRemote(() => unwrap(api.GET("/api/v1/quality/mend"))).data.value?.chapters ?? [];
  const errors = openErrors.value.length;
  return (
    <div class="book-actions">
      {errors > 0 && (
        <Button
          label={`${counted(errors, "error")} in the book`}
          disabled={isRunning.value}
          onClick={() => openMend("sides")}
        >
          Fix all…<span class="count error">{errors}</span>
        </Button>
      )}
      {allFindings.value.some(isStalePlan) && <Button onClick={() => openDialog("plan")}>Update the plan…</Button>}
      {mended.length > 0 && (
        <Button
          kind="quiet"
          icon="undo"
          label={formatChapterRanges(mended)}
          disabled={isRunning.value}
          onClick={undoMend}
        >
          Undo the fix
        </Button>
      )}
    </div>
  );
}

function NoFindings({ written }: { written: ChapterStatus[] }) {
  if (findings.busy.value) return <EmptyState title="Checking…" />;
  if (!written.length) return <EmptyState title="Nothing is written here yet" />;
  if (written.every(({ read }) => read === "whole")) {
    return (
      <EmptyState title="No open findings">
        <p>A model has read this against all the prose before it.</p>
      </EmptyState>
    );
  }
  const isUnread = written.every(({ read }) => read === "no");
  return (
    <EmptyState title={isUnread ? "Continuity has not been read" : "No open findings in what was read"}>
      <p>
        Without a model, only such things as voice and repetition are checked, so the unread text may have mistakes.
      </p>
    </EmptyState>
  );
}
