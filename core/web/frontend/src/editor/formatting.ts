import { type EditorState, StateEffect, StateField, type Transaction } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { type Layout, mapSpan, type Span } from "./layout";

export type Emphasis = Layout["emphasis"][number];
type Parts = Pick<Layout, "title_mark" | "breaks" | "comments" | "emphasis">;

const title = Decoration.line({ class: "chapter-title" });
const sceneBreak = Decoration.line({ class: "scene-break" });
const gap = Decoration.line({ class: "gap" });
const comment = Decoration.mark({ class: "comment" });
const italic = Decoration.mark({ tagName: "em" });
const bold = Decoration.mark({ tagName: "strong" });
const hidden = Decoration.replace({});

/** Replaces some of the parts, with offsets into the text as the transaction leaves it. */
export const setParts = StateEffect.define<Partial<Parts>>();

/** The parts of the text as the engine last gave them, followed through the edits since. */
export const parts = StateField.define<Parts>({
  create: () => ({ title_mark: null, breaks: [], comments: [], emphasis: [] }),
  update(known, transaction) {
    const given = transaction.effects.find((effect) => effect.is(setParts));
    const followed = transaction.docChanged ? follow(known, transaction) : known;
    return given ? { ...followed, ...given.value } : followed;
  },
});

function follow({ title_mark, breaks, comments, emphasis }: Parts, { changes, startState, newDoc }: Transaction) {
  const moved = <T extends Span>(span: T) => mapSpan(span, changes);
  const isIntact = (span: Span) => {
    const { from, to } = moved(span);
    return from < to && newDoc.sliceString(from, to) === startState.sliceDoc(span.from, span.to);
  };
  const isKept = (span: Emphasis) => !changes.touchesRange(span.from, span.to) || marksOf(span).every(isIntact);
  return {
    title_mark: title_mark && isIntact(title_mark) ? moved(title_mark) : null,
    breaks: breaks.filter(isIntact).map(moved),
    comments: comments.map(moved).filter(({ from, to }) => from < to),
    emphasis: emphasis.filter(isKept).map(moved),
  };
}

export function marksOf({ from, to, bold }: Emphasis): [Span, Span] {
  const width = bold ? 2 : 1;
  return [
    { from, to: from + width },
    { from: to - width, to },
  ];
}

const hiddenMarks = StateField.define({
  create: hideMarks,
  update: (marks, { state, startState }) => (state.field(parts) === startState.field(parts) ? marks : hideMarks(state)),
  provide: (field) => [
    EditorView.decorations.from(field),
    EditorView.atomicRanges.of((view) => view.state.field(field)),
  ],
});

function hideMarks(state: EditorState) {
  const { title_mark, emphasis } = state.field(parts);
  const marks = [...(title_mark ? [title_mark] : []), ...emphasis.flatMap(marksOf)];
  return Decoration.set(
    marks.map(({ from, to }) => hidden.range(from, to)),
    true,
  );
}

const styles = EditorView.decorations.compute([parts], (state) => {
  const { title_mark, breaks, comments, emphasis } = state.field(parts);
  const lineOf = ({ from }: Span) => state.doc.lineAt(from).from;
  const ranges = [
    ...(title_mark ? [title.range(lineOf(title_mark))] : []),
    ...breaks.map((span) => sceneBreak.range(lineOf(span))),
    ...comments.map(({ from, to }) => comment.range(from, to)),
    ...emphasis.map((span) => (span.bold ? bold : italic).range(span.from, span.to)),
  ];
  let from = 0;
  for (const text of state.doc.iterLines()) {
    if (!text) ranges.push(gap.range(from));
    from += text.length + 1;
  }
  return Decoration.set(ranges, true);
});

/** Styles the title, scene breaks, comments and emphasis, and hides the marks of the title and of emphasis. */
export const formatting = [parts, hiddenMarks, styles];

/** Gives the edit that the author made, if a transaction is just one. Undo and text from elsewhere are none. */
export function typedEdit(transaction: Transaction) {
  const edits: (Span & { insert: string })[] = [];
  transaction.changes.iterChanges((from, to, _a, _b, text) => edits.push({ from, to, insert: text.toString() }));
  const isTyped = transaction.isUserEvent("input") || transaction.isUserEvent("delete");
  return isTyped && edits.length === 1 ? edits[0] : undefined;
}
