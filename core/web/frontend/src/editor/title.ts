import { EditorSelection, EditorState, Transaction } from "@codemirror/state";
import { parts, typedEdit } from "./formatting";

/**
 * Keeps the title the title. Its hidden `#` is out of the cursor's reach, and stays when the line is retyped.
 * Only an edit that takes prose along, as after selecting all, removes it.
 */
export const keepTitle = EditorState.transactionFilter.of((transaction) => {
  const { startState: state, selection, docChanged } = transaction;
  const mark = state.field(parts).title_mark;
  if (!mark) return transaction;
  const line = state.doc.lineAt(mark.from);
  const isOnlyTitle = (from: number, to: number) => {
    const isAll = !from && to === state.doc.length && to > line.to;
    return !isAll && from >= line.from && to >= mark.from && !state.sliceDoc(line.to, Math.max(to, line.to)).trim();
  };
  if (!docChanged) {
    const { from, to } = selection?.main ?? { from: mark.to, to: mark.to };
    if (from >= mark.to || !isOnlyTitle(from, to)) return transaction;
    return [transaction, { selection: EditorSelection.range(mark.to, Math.max(mark.to, Math.min(to, line.to))) }];
  }
  const edit = typedEdit(transaction);
  if (!edit || edit.from > mark.to || !isOnlyTitle(edit.from, edit.to)) return transaction;
  if (edit.insert === " " && line.text === "#") return transaction;
  const insert = edit.insert.trimStart().replace(/^#+ +/, "");
  const to = Math.max(mark.to, Math.min(edit.to, line.to));
  if (edit.from === mark.to && edit.to === to && edit.insert === insert) return transaction;
  return {
    changes: { from: mark.to, to, insert },
    selection: { anchor: mark.to + insert.length },
    userEvent: transaction.annotation(Transaction.userEvent),
    scrollIntoView: true,
  };
});
