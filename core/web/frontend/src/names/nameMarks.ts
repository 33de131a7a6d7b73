import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { revision } from "../state/remote";
import type { Draft } from "../write/draft";

export type Name = Schemas["NameSpan"];

const SETTLE_MS = 600;

const setNames = StateEffect.define<Name[]>();

/** The names in the text as the engine last found them. One that is being retyped is none until it is found again. */
export const nameMarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes, docChanged }) {
    const given = effects.find((effect) => effect.is(setNames))?.value;
    if (given) {
      return Decoration.set(
        given.map((name) => Decoration.mark({ class: "known-name", name }).range(name.from, name.to)),
      );
    }
    const filter = (from: number, to: number) => !changes.touchesRange(from + 1, to - 1);
    return docChanged ? marks.update({ filter }).map(changes) : marks;
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Gives the name that an offset is in or beside, with its present place. */
export function nameAt(state: EditorState, offset: number): Name | undefined {
  let found: Name | undefined;
  state.field(nameMarks).between(offset, offset, (from, to, mark) => {
    found = { ...mark.spec.name, from, to };
  });
  return found;
}

/** Has the engine find the names, and marks them if the text is still the same. */
export async function markNames(view: EditorView, draft: Draft) {
  const [params, body] = [{ path: { number: draft.number } }, { text: view.state.doc.toString() }];
  const names = await unwrap(api.POST("/api/v1/editor/chapters/{number}/names", { params, body }));
  if (body.text === view.state.doc.toString()) view.dispatch({ effects: setNames.of(names) });
}

/** Marks the names when the typing rests or the book changes. If that fails, the key that opens a card says why. */
export function followNames(view: EditorView, draft: Draft) {
  if (!draft.text.value || !revision.value) return;
  const timer = setTimeout(() => markNames(view, draft).catch(() => {}), SETTLE_MS);
  return () => clearTimeout(timer);
}
