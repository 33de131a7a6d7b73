/** Finds a chapter's scenes and paragraphs. It must split text as `split_chapter` does in core/story/chapter.py. */

import { type Span, withoutComments } from "./comments";

export type { Span };

export interface Scene extends Span {
  number: number;
  paragraphs: Span[];
  /** Its text, without comments. */
  prose: string;
}

/** A paragraph of a chapter. Both numbers count from 1. */
export interface ParagraphPosition {
  scene: number;
  paragraph: number;
}

export const SCENE_BREAK = /^\s*(?:\\?\*\s*){3,}$/;
const BREAK_AFTER_GAP = /^\s*(?:[-_]\s*){3,}$/;

/** Splits a chapter's text into scenes and paragraphs, as offsets. Comments are in no count. */
export function splitScenes(whole: string): Scene[] {
  const { text, inWhole } = withoutComments(whole);
  const groups: Span[][] = [[]];
  let open: Span | null = null;
  const start = /^\s*#.*\n?/.exec(text)?.[0].length ?? 0;
  let offset = start;
  for (const line of text.slice(start).split("\n")) {
    const isAfterGap = offset >= start + 2 && text.startsWith("\n\n", offset - 2);
    const isBreak = SCENE_BREAK.test(line) || (isAfterGap && BREAK_AFTER_GAP.test(line));
    if (isBreak) groups.push([]);
    if (isBreak || !line.trim()) open = null;
    else if (open) open.to = offset + line.length;
    else {
      open = { from: offset, to: offset + line.length };
      groups.at(-1)?.push(open);
    }
    offset += line.length + 1;
  }
  return groups
    .filter((paragraphs) => paragraphs.length)
    .map((paragraphs, index) => {
      const span = { from: paragraphs[0]?.from ?? 0, to: paragraphs.at(-1)?.to ?? 0 };
      const prose = text.slice(span.from, span.to);
      return { number: index + 1, ...inWhole(span), paragraphs: paragraphs.map(inWhole), prose };
    });
}

/** Finds the paragraph that holds this offset, or else the last before it. */
export function paragraphAt(scenes: Scene[], offset: number): ParagraphPosition {
  const scene = scenes.findLast(({ from }) => from <= offset) ?? scenes[0];
  const index = scene?.paragraphs.findLastIndex(({ from }) => from <= offset) ?? 0;
  return { scene: scene?.number ?? 1, paragraph: Math.max(0, index) + 1 };
}

/** Finds a quote in its paragraph or, if edits have moved it, anywhere in the chapter. */
export function locateQuote(text: string, scenes: Scene[], place: ParagraphPosition, quote: string): Span | undefined {
  const paragraph = scenes[place.scene - 1]?.paragraphs[place.paragraph - 1];
  const wanted = quote.trim();
  if (!wanted) return paragraph;
  const prose = withoutComments(text);
  const starts = [prose.inProse(paragraph?.from ?? 0), 0];
  const from = starts.map((start) => prose.text.indexOf(wanted, start)).find((found) => found >= 0);
  return from === undefined ? undefined : prose.inWhole({ from, to: from + wanted.length });
}

const UNSPACED = "\\u3005\\u3040-\\u30ff\\u3400-\\u4dbf\\u4e00-\\u9fff\\uf900-\\ufaff\\u{20000}-\\u{3134f}";
const LETTERS = `(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+`;
const COUNTED = new RegExp(`[${UNSPACED}]|${LETTERS}(?:['’\\-.,]${LETTERS})*`, "gu");

/** Counts words, or characters in Chinese and Japanese, as `length` does in core/text/words.py. */
export const countWords = (text: string) => text.match(COUNTED)?.length ?? 0;
