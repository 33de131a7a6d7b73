import { ChangeSet, type ChangeSpec, type EditorState } from "@codemirror/state";
import { type Character, isBlank, isLetter, KINDS, type Style, writeMarks } from "./emphasisMarks";
import { type Emphasis, marksOf, parts, setParts } from "./formatting";
import { mapSpan, type Span } from "./layout";

/** `at` is where a character is in the editor's text. One that is being typed has none. */
type Placed = Character & { at?: number };

/** A part of the text as the author sees it: styled characters, with no marks. Change them, then `write` them back. */
export class StyledRange {
  readonly characters: Placed[] = [];
  readonly emphasis: Emphasis[];
  private readonly span: Span;

  /** Takes in the words and all the emphasis that touch the span, and one more character on each side. */
  constructor(
    private readonly state: EditorState,
    { from, to }: Span,
  ) {
    const { emphasis, comments } = state.field(parts);
    const charAt = (at: number) => (at < 0 ? "" : state.sliceDoc(at, at + 1));
    while (charAt(from - 1) === " ") from--;
    while (charAt(to) === " ") to++;
    for (let size = -1; size < to - from; ) {
      size = to - from;
      while (isLetter(charAt(from - 1))) from--;
      while (isLetter(charAt(to))) to++;
      for (const span of emphasis) {
        if (span.from <= to && span.to >= from) [from, to] = [Math.min(from, span.from), Math.max(to, span.to)];
      }
    }
    this.emphasis = emphasis.filter((span) => span.from >= from && span.to <= to);
    [from, to] = [Math.max(0, from - 1), Math.min(state.doc.length, to + 1)];
    this.span = { from, to };

    const all: (Placed | null)[] = state
      .sliceDoc(from, to)
      .split("")
      .map((text, index) => ({ text, isBlank: isBlank(text), italic: false, bold: false, at: from + index }));
    const change = (span: Span, traits: Partial<Character>) => {
      for (let at = Math.max(from, span.from); at < Math.min(to, span.to); at++)
        Object.assign(all[at - from] ?? {}, traits);
    };
    for (const span of comments) change(span, { isBlank: true });
    for (const span of this.emphasis) change(span, span.bold ? { bold: true } : { italic: true });
    for (const mark of this.emphasis.flatMap(marksOf)) all.fill(null, mark.from - from, mark.to - from);
    this.characters = all.filter((each) => each !== null);
  }

  /** Counts the characters before an offset. Ask before changing them. */
  indexOf(offset: number) {
    const index = this.characters.findIndex(({ at = 0 }) => at >= offset);
    return index < 0 ? this.characters.length : index;
  }

  /** Gives the spaces at both ends of these characters the style that they have on both sides. */
  bridge(start: number, end: number) {
    const { characters } = this;
    for (let [left, right] of [start, end].map((edge) => [edge - 1, edge] as [number, number])) {
      while (characters[left]?.text === " ") left--;
      while (characters[right]?.text === " ") right++;
      for (const space of characters.slice(left + 1, right)) {
        for (const kind of KINDS) space[kind] ||= !!(characters[left]?.[kind] && characters[right]?.[kind]);
      }
    }
  }

  /** Makes the changes that put the characters in the text. `offsetOf` says where one of them will be. */
  write() {
    const { state, span, characters } = this;
    const written = writeMarks(characters, (stretch) => this.signOf(stretch));
    const edits: ChangeSpec[] = [];
    let [from, done] = [span.from, 0];
    const replaceUpTo = (to: number, offset: number) => {
      const insert = written.text.slice(done, offset);
      if ((to > from || insert) && insert !== state.sliceDoc(from, to)) edits.push({ from, to, insert });
      [from, done] = [to + 1, offset + 1];
    };
    characters.forEach(({ at }, index) => {
      if (at !== undefined) replaceUpTo(at, written.offsets[index] ?? 0);
    });
    replaceUpTo(span.to, written.text.length);

    const changes = ChangeSet.of(edits, state.doc.length);
    const others = state.field(parts).emphasis.filter((each) => !this.emphasis.includes(each));
    const emphasis = [
      ...others.map((each) => mapSpan(each, changes)),
      ...written.emphasis.map((each) => ({ ...each, from: span.from + each.from, to: span.from + each.to })),
    ];
    const offsetOf = (index: number) => span.from + (written.offsets[index] ?? written.text.length);
    return { changes, effect: setParts.of({ emphasis }), offsetOf };
  }

  /** Keeps the underscores that the author marked a stretch with, for as long as its words are the same. */
  private signOf({ from, to, bold }: Emphasis) {
    const [first, last] = [this.characters[from]?.at, this.characters[to - 1]?.at];
    const width = bold ? 2 : 1;
    const was = this.emphasis.find((each) => each.from + width === first && each.to - width - 1 === last);
    const isApart = [from - 1, to].every((index) => !/[\p{L}\p{N}]/u.test(this.characters[index]?.text ?? ""));
    return was && isApart ? this.state.sliceDoc(was.from, was.from + 1) : "*";
  }
}

export const styled = (text: string, { italic, bold }: Style): Character[] =>
  text.split("").map((each) => ({ text: each, isBlank: isBlank(each), italic, bold }));
