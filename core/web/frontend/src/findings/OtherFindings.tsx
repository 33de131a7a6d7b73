import type { ChapterStatus, FindingGroup } from "../api/types";
import { Coverage } from "../reading/Coverage";
import { isRunning } from "../runs/run";
import { findings } from "../state/book";
import { EmptyState } from "../ui/Feedback";
import { draft } from "../write/currentChapter";
import { FindingList } from "./FindingList";
import { groupsOfEdits } from "./groups";

/** Lists the findings in some chapters that no edit brought up, and says what was read of those chapters. */
export function OtherFindings({ groups, of }: { groups: FindingGroup[]; of: ChapterStatus[] }) {
  const written = of.filter(({ version }) => version !== null);
  return (
    <>
      {written.length > 0 && <Coverage of={written} />}
      {groups.length ? <FindingList groups={groups} /> : <NoFindings written={written} />}
    </>
  );
}

function NoFindings({ written }: { written: ChapterStatus[] }) {
  if (!written.length) return <EmptyState title="Nothing is written here yet" />;
  if (findings.busy.value && !isRunning.value) return <EmptyState title="Checking…" />;
  const none = groupsOfEdits.value.length ? "No other findings" : "No open findings";
  if (written.every(({ read }) => read === "whole")) {
    const isTyping = written.some(({ number }) => number === draft.value?.number) && draft.value?.isDirty.value;
    return (
      <EmptyState title={none}>
        <p>
          {isTyping
            ? "A model has read the saved text, but not what you have typed since."
            : "A model has read this against all the prose before it."}
        </p>
      </EmptyState>
    );
  }
  const isUnread = written.every(({ read }) => read === "no");
  return (
    <EmptyState title={isUnread ? "Continuity has not been read" : `${none} in what was read`}>
      <p>Until a model reads it, text is checked only for such things as voice and repetition.</p>
    </EmptyState>
  );
}
