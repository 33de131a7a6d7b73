import type { Finding } from "../api/types";
import { Button } from "../ui/Button";
import { counted } from "../ui/format";
import { FindingList } from "./FindingList";
import { findingsOf, latestImpact } from "./impact";
import { allFindings } from "./locations";

/** Shows what the latest change contradicts. Its lists shorten as their findings are fixed, here or elsewhere. */
export function ImpactReport() {
  const report = latestImpact.value;
  if (!report) return null;
  const open = new Map(allFindings.value.map((finding) => [finding.id, finding]));
  const standing = (found: Finding[]) => found.flatMap(({ id }) => open.get(id) ?? []);
  const [later, own, stale] = [standing(report.impact), standing(report.findings), standing(report.stale_plan)];
  const listed = findingsOf(report);
  if (listed.length && !standing(listed).length) return null;

  const paragraphs = new Set(later.map(({ location }) => location)).size;
  const parts = new Set(stale.map(({ against }) => against)).size;
  const lists: [string, Finding[]][] = [
    [counted(paragraphs, "paragraph is now in conflict", "paragraphs are now in conflict"), later],
    [`${counted(own.length, "conflict")} in the new text`, own],
    [counted(parts, "part of the plan is out of date", "parts of the plan are out of date"), stale],
  ];
  // A change that broke something is the heading of its findings.
  const headings = new Set([...later, ...own].map(({ about }) => about));
  const changes = [...new Set(report.story_changes)].filter((change) => !headings.has(change));
  return (
    <section class="impact" aria-label="Impact">
      <header>
        <h3>What changed in the story</h3>
        <Button icon="close" label="Close" onClick={() => (latestImpact.value = null)} />
      </header>
      {changes.length > 0 && (
        <ul>
          {changes.map((change) => (
            <li key={change}>{change}</li>
          ))}
        </ul>
      )}
      {!listed.length && !report.sweep_owed && <p class="muted">No paragraph was found to be in conflict with that.</p>}
      {lists
        .filter(([, found]) => found.length)
        .map(([title, found]) => (
          <div key={title}>
            <h4 class="eyebrow">{title}</h4>
            <FindingList found={found} />
          </div>
        ))}
    </section>
  );
}
