import { computed, signal } from "@preact/signals";
import type { Finding } from "../api/types";
import type { Place } from "../editor/layout";
import { findings } from "../state/book";
import { uncoverPage } from "../state/panels";
import { chapterLink, go } from "../state/route";

export interface Passage extends Place {
  chapter: number;
  /** Empty for the paragraph's start. */
  quote: string;
}

/** Null for a place that is no paragraph of the book, such as an older version or a story file. */
export function passageAt(place: string, quote = ""): Passage | null {
  const numbers = place.match(/^chapter_(\d+):scene_(\d+):paragraph_(\d+)$/);
  if (!numbers) return null;
  const [chapter = 1, scene = 1, paragraph = 1] = numbers.slice(1).map(Number);
  return { chapter, scene, paragraph, quote };
}

export const placeOf = ({ location, evidence }: Finding) => passageAt(location, evidence[0]) as Passage;

export const allFindings = computed(() => findings.data.value ?? []);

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
