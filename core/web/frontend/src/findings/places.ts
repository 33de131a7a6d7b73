import { computed, signal } from "@preact/signals";
import type { Finding } from "../api/types";
import type { Place } from "../editor/layout";
import { findings } from "../state/book";
import { uncoverPage } from "../state/panels";
import { chapterLink, go } from "../state/route";
import { impact } from "./impact";

export interface Passage extends Place {
  chapter: number;
  /** Empty for the paragraph's start. */
  quote: string;
}

export function placeOf(finding: Finding): Passage {
  const [chapter = 1, scene = 1, paragraph = 1] = finding.location.match(/\d+/g)?.map(Number) ?? [];
  return { chapter, scene, paragraph, quote: finding.evidence[0] ?? "" };
}

/** An impact can hold more than the checks do: passages that rest on what a change took out. */
export const allFindings = computed(() => {
  const both = [...(findings.data.value ?? []), ...impact.value];
  return [...new Map(both.map((finding) => [finding.id, finding])).values()];
});

export const findingsByChapter = computed(() => {
  const grouped = new Map<number, Finding[]>();
  for (const finding of allFindings.value) {
    const { chapter } = placeOf(finding);
    grouped.set(chapter, [...(grouped.get(chapter) ?? []), finding]);
  }
  return grouped;
});

/** The passage that the editor should show, once it has that chapter. */
export const sought = signal<Passage | null>(null);

export function reveal(passage: Passage) {
  go(chapterLink(passage.chapter));
  uncoverPage();
  sought.value = passage;
}
