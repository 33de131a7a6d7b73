import type { ChapterStatus, FindingGroup } from "../api/types";
import { Coverage } from "../reading/Coverage";
import { isRunning } from "../runs/run";
import { findings } from "../state/book";
import { EmptyState } from "../ui/Feedback";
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
    return (
      <EmptyState title={none}>
        <p>A model has read this against all the prose before it.</p>
      </EmptyState>
    );
  }
  const isUnread = written.every(({ read }) => read === "no");
  return (
    <EmptyState title={isUnread ? "Continuity has not been read" : `${none} in what was read`}>
      <p>
        Without a model, only such things as voice and repetition are checked, so the unread text may have mistakes.
      </p>
    </EmptyState>
  );
}
