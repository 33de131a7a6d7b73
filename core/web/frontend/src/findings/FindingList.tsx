import type { Finding } from "../api/types";
import { counted } from "../ui/format";
import { Paged } from "../ui/Paged";
import { FindingCard } from "./FindingCard";

const SEVERITY_ORDER = { error: 0, warning: 1, info: 2 };

/** Lists findings, the most severe first, and those of one cause together. */
export function FindingList({ found }: { found: Finding[] }) {
  const groups = new Map<string, Finding[]>();
  for (const finding of found.toSorted((a, b) => SEVERITY_ORDER[a.severity] - SEVERITY_ORDER[b.severity])) {
    const key = finding.cause ?? finding.id;
    groups.set(key, [...(groups.get(key) ?? []), finding]);
  }
  return (
    <Paged items={[...groups]} size={40}>
      {(shown) => shown.map(([key, group]) => <CauseGroup key={key} group={group} />)}
    </Paged>
  );
}

function CauseGroup({ group }: { group: Finding[] }) {
  const { about, message } = group[0] as Finding;
  if (group.length === 1 && (about ?? message) === message) return <FindingCard finding={group[0] as Finding} />;
  return (
    <section class="cause" aria-label="Cause">
      <header>
        <h4>{about}</h4>
        {group.length > 1 && <small>{counted(group.length, "finding")}</small>}
      </header>
      <Paged items={group} size={20}>
        {(shown) => shown.map((finding) => <FindingCard key={finding.id} finding={finding} heading={about} />)}
      </Paged>
    </section>
  );
}
