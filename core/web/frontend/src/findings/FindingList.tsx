import type { FindingGroup } from "../api/types";
import { proposeFix } from "../fixes/proposals";
import { isRunning } from "../runs/run";
import { Button } from "../ui/Button";
import { Paged } from "../ui/Paged";
import { DismissButton } from "./DismissButton";
import { FindingCard } from "./FindingCard";

/** Lists findings, with those of one cause together. */
export function FindingList({ groups, isDismissed }: { groups: FindingGroup[]; isDismissed?: boolean }) {
  return (
    <Paged items={groups} size={40}>
      {(shown) => shown.map((group) => <Cause key={group.id} group={group} isDismissed={isDismissed} />)}
    </Paged>
  );
}

function Cause({ group: { about, findings }, isDismissed }: { group: FindingGroup; isDismissed?: boolean }) {
  const [first, ...others] = findings;
  if (first?.message === about && !others.length) return <FindingCard finding={first} isDismissed={isDismissed} />;
  return (
    <div class="cause">
      <header>
        <p>{about}</p>
        {others.length > 0 && !isDismissed && (
          <Button
            label="Have the model propose new words for each passage that no longer holds"
            disabled={isRunning.value}
            onClick={() => proposeFix({ findings: findings.map(({ id }) => id) })}
          >
            Fix these {findings.length}
          </Button>
        )}
        {others.length > 0 && <DismissButton findings={findings} isDismissed={isDismissed} />}
      </header>
      <Paged items={findings} size={20}>
        {(shown) =>
          shown.map((each) => <FindingCard key={each.id} finding={each} heading={about} isDismissed={isDismissed} />)
        }
      </Paged>
    </div>
  );
}
