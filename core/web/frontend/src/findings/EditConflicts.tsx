import { Button } from "../ui/Button";
import { counted } from "../ui/format";
import { isStalePlan } from "./FindingCard";
import { FindingList } from "./FindingList";
import { findingsIn, groupsOfEdits } from "./groups";
import { storyChanges } from "./impact";

/** Lists what the author's edits put in conflict, anywhere in the book, until it is fixed or dismissed. */
export function EditConflicts() {
  const groups = groupsOfEdits.value;
  const found = findingsIn(groups);
  const stale = found.filter(isStalePlan).length;
  const harmless = storyChanges.value;
  if (!groups.length && !harmless.length) return null;
  const counts = [
    found.length > stale && counted(found.length - stale, "conflict"),
    stale > 0 && `${counted(stale, "part")} of the plan out of date`,
  ];
  return (
    <section class="impact" aria-label="After your edits">
      <header>
        <h3>After your edits</h3>
        <small>{counts.filter(Boolean).join(", ")}</small>
      </header>
      <FindingList groups={groups} />
      {harmless.length > 0 && (
        <div class="story-changes">
          <p class="eyebrow">{groups.length ? "Also changed in the story" : "Changed in the story"}</p>
          <Button icon="close" label="Close" onClick={() => (storyChanges.value = [])} />
          <ul>
            {harmless.map((change) => (
              <li key={change}>{change}</li>
            ))}
          </ul>
        </div>
      )}
    </section>
  );
}
