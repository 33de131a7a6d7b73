/** Finds the author's comments and front matter. It must find what `hidden_spans` does in core/text/comments.py. */

export interface Span {
  from: number;
  to: number;
}

/** A text without its comments, and the way between its offsets and those of the whole text. */
export interface Prose {
  text: string;
  inWhole(span: Span): Span;
  inProse(offset: number): number;
}

const CLOSING: Record<string, string> = { "%%": "%%", "{>>": "<<}" };
const HTML_OPENING = /<!(?:--|-?[—–])/;
const HTML_CLOSING = /-->|[—–]-?>/;
const TITLE = String.raw`.*?(?:\n(?![ \t]*$).*?){0,20}?`;
const OWN_LINES = [
  String.raw`>[ \t]*\[![A-Za-z][A-Za-z0-9_-]*\].*(?:\n {0,3}>.*)*`,
  String.raw`\[[^\]\\\n]+\]:[ \t]*(?:#|<>)[ \t]*(?:\(${TITLE}\)[ \t]*|"${TITLE}"[ \t]*|'${TITLE}'[ \t]*)?$`,
  String.raw`\[(?://|[Cc]omment)\]:[ \t]*(?:#|<>).*`,
].join("|");
const OPENING = new RegExp(
  String.raw`^[ \t]*%{3,}[ \t]*$|(?<!\\)(${HTML_OPENING.source}|%%|\{>>)|^( {0,3}(?:${OWN_LINES}))`,
  "gm",
);
const FRONT_MATTER =
  /^\s*---[ \t]*\n(?:(?:#.*\n|[ \t]*\n)*[^\s:#][^:\n]*:(?=\s).*\n(?:.*\n)*?)??(?:---|\.\.\.)[ \t]*(?:\n\s*\n|\n|$)/;
const NEEDS_NO_SPACE = " \t\n.,;:!?…)]”’";

const skip = (pattern: RegExp, text: string, place: number) =>
  place + (pattern.exec(text.slice(place))?.[0].length ?? 0);

/** Finds where the comment that a mark opened ends, or gives 0. A note may hold `—>` as an arrow, so `-->` leads. */
function commentEnd(text: string, mark: string, place: number): number {
  const [rest, closing] = [text.slice(place), CLOSING[mark] ?? "-->"];
  const following = CLOSING[mark] ? null : HTML_OPENING.exec(rest);
  const at = (following ? rest.slice(0, following.index + following[0].length + 1) : rest).indexOf(closing);
  if (at >= 0) return place + at + closing.length;
  const corrected = CLOSING[mark] ? null : HTML_CLOSING.exec(rest);
  return corrected ? place + corrected.index + corrected[0].length : 0;
}

/** Finds each comment after `start`, joining those with only spaces between them. A mark that is not closed is text. */
function commentRuns(text: string, start: number): Span[] {
  const [runs, opening] = [[] as Span[], new RegExp(OPENING)];
  opening.lastIndex = start;
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    const end = found[2] ? opening.lastIndex : found[1] && commentEnd(text, found[1], opening.lastIndex);
    if (!end) continue;
    opening.lastIndex = end;
    const last = runs.at(-1);
    if (last && skip(/^[ \t]*/, text, last.to) === found.index) last.to = opening.lastIndex;
    else runs.push({ from: found.index, to: opening.lastIndex });
  }
  return runs;
}

/** Finds the front matter and the comments, with the spaces and lines that only set them off. */
export function hiddenSpans(text: string): Span[] {
  const top = FRONT_MATTER.exec(text)?.[0].length ?? 0;
  const spans: Span[] = [];
  for (let { from, to } of commentRuns(text, top)) {
    const last = spans.at(-1);
    let left = from;
    while (left > (last?.to ?? top) && " \t".includes(text.charAt(left - 1))) left--;
    const right = skip(/^[ \t]*/, text, to);
    if (left && text[left - 1] !== "\n") from = NEEDS_NO_SPACE.includes(text.charAt(to)) ? left : from;
    else if (right < text.length && text[right] !== "\n") to = right;
    else {
      [from, to] = [left, Math.min(right + 1, text.length)];
      const above = last?.to === from ? last.from : from;
      const line = text.slice(text.lastIndexOf("\n", above - 2) + 1, above);
      if (above === top || !line.trim()) to = skip(/^(?:[ \t]*\n)*/, text, to);
    }
    if (last?.to === from) last.to = to;
    else spans.push({ from, to });
  }
  return top ? [{ from: 0, to: top }, ...spans] : spans;
}

/** Takes the comments and the front matter out of a text. */
export function withoutComments(whole: string): Prose {
  const spans = hiddenSpans(whole);
  const inWhole = (offset: number) => spans.reduce((at, { from, to }) => (from <= at ? at + to - from : at), offset);
  return {
    text: [...spans, { from: whole.length }].map(({ from }, index) => whole.slice(spans[index - 1]?.to, from)).join(""),
    inWhole: ({ from, to }) => ({ from: inWhole(from), to: inWhole(to - 1) + 1 }),
    inProse: (offset) => spans.reduce((at, { from, to }) => at - Math.max(0, Math.min(to, offset) - from), offset),
  };
}
