import { computed, signal } from "@preact/signals";
import type { Finding } from "../api/types";
import type { ParagraphPosition, Span } from "../editor/layout";
import { findings } from "../state/book";
import { closeOverlayPanels } from "../state/panels";
import { chapterLink, navigate } from "../state/route";

export interface Passage extends ParagraphPosition {
  chapter: number;
  /** Empty for the paragraph's start. */
  quote: string;
  /** Tells one use of the quote from another in its paragraph. */
  span?: Span;
}

/** Parses a location. Returns null for one that is no paragraph, such as an older version or a story file. */
export function parseLocation(place: string, quote = ""): Passage | null {
  const numbers = place.match(/^chapter_(\d+):scene_(\d+):paragraph_(\d+)$/);
  if (!numbers) return null;
  const [chapter = 1, scene = 1, paragraph = 1] = numbers.slice(1).map(Number);
  return { chapter, scene, paragraph, quote };
}

export const passageOf = ({ location, evidence }: Finding) => parseLocation(location, evidence[0]) as Passage;

export const allFindings = computed(() => findings.data.value?.open.flatMap((group) => group.findings) ?? []);

export const findingsByChapter = computed(() => {
  const grouped = new Map<number, Finding[]>();
  for (const finding of allFindings.value) {
    const { chapter } = passageOf(finding);
    grouped.get(chapter)?.push(finding) ?? grouped.set(chapter, [finding]);
  }
  return grouped;
});

/** The passage that the editor should show, once it has that chapter. */
export const passageToReveal = signal<Passage | null>(null);

/** Opens the editor at a passage. */
export function revealPassage(passage: Passage) {
  navigate(chapterLink(passage.chapter));
  closeOverlayPanels();
  passageToReveal.value = passage;
}

/** Opens the first finding from a chapter on, going round to the book's start. Returns whether there is one. */
export function revealFindingFrom(chapter: number, exceptChapter?: number) {
  const passages = allFindings.value.map(passageOf).filter((each) => each.chapter !== exceptChapter);
  passages.sort((a, b) => a.chapter - b.chapter || a.scene - b.scene || a.paragraph - b.paragraph);
  const next = passages.find((each) => each.chapter >= chapter) ?? passages[0];
  if (next) revealPassage(next);
  return !!next;
}
