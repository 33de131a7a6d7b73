/** Italics and bold as in a word processor. The text has Markdown's marks, which are hidden and kept in pairs. */

import { EditorSelection, EditorState, Prec, StateEffect, StateField, Transaction } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { isLetter, KINDS, type Kind, type Style, writeMarks } from "./emphasisMarks";
import { marksOf, parts, typedEdit } from "./formatting";
import type { Span } from "./layout";
import { StyledRange, styled } from "./styledRange";

const PLAIN: Style = { italic: false, bold: false };

const setTypingStyle = StateEffect.define<Style>();

/** The style of what is typed next, until the cursor is moved. */
const typingStyle = StateField.define<Style | null>({
  create: () => null,
  update(style, transaction) {
    const given = transaction.effects.find((effect) => effect.is(setTypingStyle));
    if (given) return given.value;
    const isMoved = transaction.docChanged || !transaction.newSelection.eq(transaction.startState.selection);
    return isMoved ? null : style;
  },
});

/** Gives the style that all the words of a span have, or that typing there would have. */
export function styleAt(state: EditorState, span: Span = state.selection.main): Style {
  const chosen = state.field(typingStyle);
  if (chosen && span.from === span.to) return chosen;
  const range = new StyledRange(state, span);
  const [start, end] = [range.indexOf(span.from), range.indexOf(span.to)];
  const before = range.characters[start - 1];
  const words = range.characters.slice(start, end).filter(({ isBlank }) => !isBlank);
  const judged = words.length ? words : [before && before.text !== "\n" ? before : range.characters[start]];
  return { italic: judged.every((each) => each?.italic), bold: judged.every((each) => each?.bold) };
}

/** Gives a span a style, and keeps the selection on the same characters. */
function restyle(view: EditorView, span: Span, style: Partial<Style>, effects: StateEffect<unknown>[] = []) {
  const range = new StyledRange(view.state, span);
  const { anchor, head } = view.state.selection.main;
  const [start = 0, end = 0, ...ends] = [span.from, span.to, anchor, head].map((offset) => range.indexOf(offset));
  for (const character of range.characters.slice(start, end)) Object.assign(character, style);
  range.bridge(start, end);
  const { changes, effect, offsetOf } = range.write();
  const isFirst = (index: number) => !index || index < Math.max(...ends);
  const [from = 0, to = 0] = ends.map((index) => (isFirst(index) ? offsetOf(index) : offsetOf(index - 1) + 1));
  const selection = EditorSelection.single(from, to);
  view.dispatch({ changes, selection, effects: [effect, ...effects], userEvent: "format", scrollIntoView: true });
}

/** Turns italics or bold on or off: for the selection, for the word that the cursor is in, or for what is typed next. */
export function toggleEmphasis(view: EditorView, kind: Kind) {
  const { state } = view;
  let { from, to } = state.selection.main;
  const mark = state.field(parts).title_mark;
  const titleEnd = mark ? state.doc.lineAt(mark.from).to : 0;
  if (to > titleEnd) from = Math.max(from, titleEnd); // Selecting all is meant for the prose.
  const style = styleAt(state, { from, to });
  const isLetterAt = (at: number) => at >= 0 && isLetter(state.sliceDoc(at, at + 1));
  if (from === to && !state.field(typingStyle) && isLetterAt(from - 1) && isLetterAt(to)) {
    while (isLetterAt(from - 1)) from--;
    while (isLetterAt(to)) to++;
  }
  if (from === to) view.dispatch({ effects: setTypingStyle.of({ ...style, [kind]: !style[kind] }) });
  else restyle(view, { from, to }, { [kind]: !style[kind] });
  return true;
}

/** Gives what is typed its style, and mends the marks around an edit, so that none is left without its partner. */
const keepMarksPaired = EditorState.transactionFilter.of((transaction) => {
  const { startState: state } = transaction;
  const edit = typedEdit(transaction);
  if (!edit || transaction.isUserEvent("input.type.compose")) return transaction;
  const isTyped = transaction.isUserEvent("input") && !transaction.isUserEvent("input.paste");
  const hasOwnStyle = !isTyped && /[*_\n]/.test(edit.insert);
  const style = hasOwnStyle || !edit.insert ? PLAIN : styleAt(state, edit);
  const effects = isTyped ? [setTypingStyle.of(style)] : [];
  const range = new StyledRange(state, edit);
  if (!range.emphasis.length && !KINDS.some((kind) => style[kind])) return [transaction, { effects }];

  const [start, end] = [range.indexOf(edit.from), range.indexOf(edit.to)];
  const after = range.characters.splice(start).slice(end - start);
  for (const character of [...styled(edit.insert, style), ...after]) range.characters.push(character);
  const cursor = start + edit.insert.length;
  if (!edit.insert || edit.insert.trim()) range.bridge(start, cursor);
  const { changes, effect, offsetOf } = range.write();
  const isInside = cursor > 0 && KINDS.every((kind) => style[kind] || !range.characters[cursor - 1]?.[kind]);
  return {
    changes,
    selection: { anchor: isInside ? offsetOf(cursor - 1) + 1 : offsetOf(cursor) },
    effects: [effect, ...effects],
    userEvent: transaction.annotation(Transaction.userEvent),
    scrollIntoView: true,
  };
});

const STEPS: Record<string, number> = { ArrowLeft: -1, Backspace: -1, ArrowRight: 1, Delete: 1 };

/** Moves the cursor over hidden marks before a key acts, so that no key press is spent on one. */
function skipMarks({ key, shiftKey }: KeyboardEvent, view: EditorView) {
  const { anchor, head, empty } = view.state.selection.main;
  const step = STEPS[key];
  if (!step || !(empty || (shiftKey && key.startsWith("Arrow")))) return;
  const marks = view.state.field(parts).emphasis.flatMap(marksOf);
  const across = new Map(marks.map(({ from, to }) => (step > 0 ? [from, to] : [to, from])));
  let moved = head;
  while (across.has(moved)) moved = across.get(moved) ?? moved;
  if (moved !== head) view.dispatch({ selection: { anchor: empty ? moved : anchor, head: moved } });
}

/** An input method must be left alone while it composes, so its text gets its style afterwards. */
function styleWhenComposed(_event: Event, view: EditorView) {
  const [{ from }, style] = [view.state.selection.main, styleAt(view.state)];
  const finish = () => {
    const to = view.state.selection.main.head;
    if (!view.composing && to > from) restyle(view, { from, to }, style, [setTypingStyle.of(style)]);
  };
  view.contentDOM.addEventListener("compositionend", () => setTimeout(finish), { once: true });
}

/** Gives the selected text with both marks of any emphasis that it has only a part of. */
export function withPairedMarks(text: string, state: EditorState) {
  const { from, to, empty } = state.selection.main;
  const cuts = (at: number) => state.field(parts).emphasis.some((span) => span.from < at && at < span.to);
  if (empty || !(cuts(from) || cuts(to))) return text;
  const range = new StyledRange(state, { from, to });
  return writeMarks(range.characters.slice(range.indexOf(from), range.indexOf(to))).text;
}

export const emphasis = [
  typingStyle,
  keepMarksPaired,
  Prec.highest(EditorView.domEventHandlers({ keydown: skipMarks, compositionstart: styleWhenComposed })),
  keymap.of([
    { key: "Mod-i", run: (view) => toggleEmphasis(view, "italic") },
    { key: "Mod-b", run: (view) => toggleEmphasis(view, "bold") },
  ]),
];
