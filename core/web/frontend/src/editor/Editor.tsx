import { defaultKeymap, history, historyKeymap, insertNewline, isolateHistory } from "@codemirror/commands";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { type Command, EditorView, type EditorViewConfig, keymap } from "@codemirror/view";
import { effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { findingsByChapter, sought } from "../findings/places";
import { rewriting } from "../write/current";
import type { Draft } from "../write/draft";
import { locate } from "./layout";
import { typesetting } from "./typesetting";
import { setFindings, underlines } from "./underlines";

const nonce = document.querySelector<HTMLMetaElement>("meta[name=style-nonce]")?.content ?? "";

/** The cursor, scroll and undo history of a chapter, for when the author comes back to it from another page. */
const left = new WeakMap<Draft, EditorViewConfig>();

/** A blank line parts paragraphs, so Enter makes one. Shift-Enter only breaks the line. */
const newParagraph: Command = (view) => {
  const { from, to } = view.state.selection.main;
  const insert = view.state.doc.lineAt(from).text.trim() ? "\n\n" : "\n";
  view.dispatch({
    changes: { from, to, insert },
    selection: { anchor: from + insert.length },
    scrollIntoView: true,
    userEvent: "input",
  });
  return true;
};

const ask = (what: typeof rewriting.value) => () => {
  rewriting.value = what;
  return true;
};

export function Editor({ draft, hidden }: { draft: Draft; hidden: boolean }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const view = new EditorView({
      parent: element.current as HTMLElement,
      ...(left.get(draft) ?? { state: stateOf(draft) }),
    });
    const stops = [followText, followFindings, followSought].map((follow) => effect(() => follow(view, draft)));
    if (!draft.scenes.peek().length) view.focus();
    return () => {
      for (const stop of stops) stop();
      left.set(draft, { state: view.state, scrollTo: view.scrollSnapshot() });
      view.destroy();
    };
  }, [draft]);
  return <div ref={element} class="editor" hidden={hidden} />;
}

function stateOf(draft: Draft) {
  const text = draft.text.peek();
  return EditorState.create({
    doc: text,
    selection: { anchor: draft.scenes.peek()[0]?.from ?? text.length },
    extensions: [
      EditorView.cspNonce.of(nonce),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Manuscript", spellcheck: "true", class: "prose" }),
      EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
        if (docChanged) draft.type(state.doc.toString());
        if (docChanged || selectionSet) draft.selection.value = state.selection.main;
      }),
      history(),
      search({ top: true }),
      typesetting,
      underlines,
      keymap.of([
        { key: "Enter", run: newParagraph, shift: insertNewline },
        { key: "Mod-e", run: ask("rewrite") },
        { key: "Mod-Enter", run: ask("continue") },
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
      ]),
    ],
  });
}

/** Text that changed elsewhere comes in as one small edit, so the cursor and the scroll stay where they are. */
function followText(view: EditorView, draft: Draft) {
  const [old, text] = [view.state.doc.toString(), draft.text.value];
  if (old === text) return;
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === text[head]) head++;
  while (tail < shorter - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const changes = { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) };
  view.dispatch({ changes, annotations: isolateHistory.of("full") });
}

function followFindings(view: EditorView, draft: Draft) {
  view.dispatch({ effects: setFindings.of(findingsByChapter.value.get(draft.saved.value.number) ?? []) });
}

function followSought(view: EditorView, draft: Draft) {
  const wanted = sought.value;
  if (wanted?.chapter !== draft.number) return;
  // By the next frame the editor is on show, even if another tab was.
  requestAnimationFrame(() => {
    const [text, scenes] = [draft.text.value, draft.scenes.value];
    const span = locate(text, scenes, wanted, wanted.quote) ?? locate(text, scenes, wanted, "");
    sought.value = null;
    if (!span) return;
    const selection = { anchor: wanted.quote ? span.to : span.from, head: span.from };
    view.dispatch({ selection, effects: EditorView.scrollIntoView(span.from, { y: "start", yMargin: 140 }) });
    view.focus();
  });
}
