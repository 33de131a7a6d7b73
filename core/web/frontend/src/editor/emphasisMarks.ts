/** Writes the marks of italics and bold around characters, in the places where the engine reads them as such. */

import type { Emphasis } from "./formatting";

export type Kind = "italic" | "bold";
export type Style = Record<Kind, boolean>;

/** A character that is on show. One that `isBlank`, as a space or a comment is, never begins or ends emphasis. */
export interface Character extends Style {
  text: string;
  isBlank: boolean;
}

export const KINDS: Kind[] = ["italic", "bold"];
export const isBlank = (text: string) => /[\s*_#]/.test(text);

const WIDE = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\uff00-\uffef]/u;
/** Whether it is a letter or a digit of a script that puts spaces between words. */
export const isLetter = (text = "") => /[\p{L}\p{N}\p{M}]/u.test(text) && !WIDE.test(text);

/** Finds the stretches to mark. Their offsets count characters, and they nest. The outer of two comes first. */
function stretchesOf(characters: Character[]): Emphasis[] {
  const bolds = runsOf(characters, "bold").flatMap((run) => fitted(characters, run));
  const italics = runsOf(characters, "italic")
    .flatMap((run) => fitted(characters, run))
    .flatMap((run) => nested(run, bolds))
    .flatMap((run) => fitted(characters, run));
  return [...italics, ...bolds].sort((a, b) => a.from - b.from || b.to - a.to);
}

/** Finds each run of one kind within a line. Bold takes whole words, as the stars of f**k are no marks. */
function runsOf(characters: Character[], kind: Kind): Emphasis[] {
  const isOn = characters.map((each) => each[kind] && each.text !== "\n");
  const isInWord = (at: number) => isLetter(characters[at - 1]?.text) && isLetter(characters[at]?.text);
  if (kind === "bold") {
    for (let at = 1; at < isOn.length; at++) isOn[at] ||= !!isOn[at - 1] && isInWord(at);
    for (let at = isOn.length - 1; at > 0; at--) isOn[at - 1] ||= !!isOn[at] && isInWord(at);
  }
  const runs: Emphasis[] = [];
  isOn.forEach((on, at) => {
    const last = runs.at(-1);
    if (on && last?.to === at) last.to++;
    else if (on) runs.push({ from: at, to: at + 1, bold: kind === "bold" });
  });
  return runs;
}

/** Draws a run in to its words. A stop that touches a letter outside stays outside, or the mark would not count. */
function fitted(characters: Character[], { from, to, bold }: Emphasis): Emphasis[] {
  const cannotEdge = (inside?: Character, outside?: Character) =>
    inside?.isBlank || (isLetter(outside?.text) && !isLetter(inside?.text) && !WIDE.test(inside?.text ?? ""));
  while (from < to && cannotEdge(characters[from], characters[from - 1])) from++;
  while (from < to && cannotEdge(characters[to - 1], characters[to])) to--;
  const isRule = characters.slice(from, to).every(({ text }) => text === "-");
  return isRule ? [] : [{ from, to, bold }];
}

/** Cuts italics where they would cross the edge of bold. */
function nested(italic: Emphasis, bolds: Emphasis[]): Emphasis[] {
  const cuts = bolds
    .filter(({ from, to }) => from < italic.from || to > italic.to)
    .flatMap(({ from, to }) => [from, to])
    .filter((at) => italic.from < at && at < italic.to);
  return [italic.from, ...cuts].map((from, index) => ({ from, to: cuts[index] ?? italic.to, bold: false }));
}

/**
 * Writes characters with their marks, and says where each character and each stretch then is.
 * `signOf` gives the sign that a stretch is marked with.
 */
export function writeMarks(characters: Character[], signOf: (stretch: Emphasis) => string = () => "*") {
  const stretches = stretchesOf(characters);
  const [emphasis, offsets, open] = [[] as Emphasis[], [] as number[], [] as [Emphasis, Emphasis][]];
  const mark = (stretch: Emphasis) => signOf(stretch).repeat(stretch.bold ? 2 : 1);
  let [text, next] = ["", 0];
  characters.forEach((character, at) => {
    for (let stretch = stretches[next]; stretch?.from === at; stretch = stretches[++next]) {
      const written = { ...stretch, from: text.length };
      emphasis.push(written);
      open.push([stretch, written]);
      text += mark(stretch);
    }
    offsets.push(text.length);
    text += character.text;
    for (let last = open.at(-1); last?.[0].to === at + 1; open.pop(), last = open.at(-1)) {
      text += mark(last[0]);
      last[1].to = text.length;
    }
  });
  return { text, offsets, emphasis };
}
