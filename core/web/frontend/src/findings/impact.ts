import { signal } from "@preact/signals";
import type { Schemas } from "../api/types";
import { showSidebar } from "../state/panels";
import { counted } from "../ui/format";

export type Impact = Pick<
  Schemas["SavedChapter"],
  "impact" | "findings" | "stale_plan" | "story_changes" | "sweep_owed"
>;

/** What the latest save, revert or run was found to have put in conflict. */
export const latestImpact = signal<Impact | null>(null);

export const findingsOf = ({ impact, findings, stale_plan }: Impact) => [...impact, ...findings, ...stale_plan];

/**
 * Shows a change's impact in the sidebar. An empty one leaves the last list, which the author may be working through.
 */
export function showImpact(found: Impact) {
  if (!findingsOf(found).length && !found.story_changes.length) return;
  latestImpact.value = found;
  showSidebar("findings");
}

/** Sums up a change that no model has looked at, so it never says that nothing was broken. */
export function summariseImpact({ impact, findings, sweep_owed }: Impact) {
  const conflicts = impact.length + findings.length;
  const known = conflicts ? `It makes ${counted(conflicts, "known conflict")}. ` : "";
  return `${known}${sweep_owed ? "It is not checked against the rest of the book yet." : ""}`;
}
