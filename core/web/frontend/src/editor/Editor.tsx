import { defaultKeymap, history, historyKeymap, insertNewline, isolateHistory } from "@codemirror/commands";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { type Command, EditorView, type EditorViewConfig, keymap } from "@codemirror/view";
import { effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { findingsByChapter, passageToReveal } from "../findings/locations";
import { rewriteMode } from "../write/currentChapter";
import type { Draft } from "../write/draft";
import { formatting } from "./formatting";
import { locateQuote } from "./scenes";
import { setFindings, underlines } from "./underlines";

const nonce = document.querySelector<HTMLMetaElement>("meta[name=style-nonce]")?.content ?? "";

/** The cursor, scroll and undo history of a chapter, for when the author comes back to it from another page. */
const savedViews = new WeakMap<Draft, EditorViewConfig>();

/** Makes Enter insert the blank line that separates paragraphs. Shift-Enter only breaks the line. */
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

const openRewrite = (what: typeof rewriteMode.value) => () => {
  rewriteMode.value = what;
  return true;
};

/** Edits a chapter's draft in CodeMirror, with its findings underlined. */
export function Editor({ draft, hidden }: { draft: Draft; hidden: boolean }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const view = new EditorView({
      parent: element.current as HTMLElement,
      ...(savedViews.get(draft) ?? { state: createState(draft) }),
    });
    const stops = [followText, followFindings, followRevealRequest].map((follow) => effect(() => follow(view, draft)));
    if (!draft.scenes.peek().length) view.focus();
    return () => {
      for (const stop of stops) stop();
      savedViews.set(draft, { state: view.state, scrollTo: view.scrollSnapshot() });
      view.destroy();
    };
  }, [draft]);
  return <div ref={element} class="editor" hidden={hidden} />;
}

function createState(draft: Draft) {
  const text = draft.text.peek();
  return EditorState.create({
    doc: text,
    selection: { anchor: draft.scenes.peek()[0]?.from ?? text.length },
    extensions: [
      EditorView.cspNonce.of(nonce),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Manuscript", spellcheck: "true", class: "prose" }),
      EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
        if (docChanged) draft.setText(state.doc.toString());
        if (docChanged || selectionSet) draft.selection.value = state.selection.main;
      }),
      history(),
      search({ top: true }),
      formatting,
      underlines,
      keymap.of([
        { key: "Enter", run: newParagraph, shift: insertNewline },
        { key: "Mod-e", run: openRewrite("rewrite") },
        { key: "Mod-Enter", run: openRewrite("continue") },
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
      ]),
    ],
  });
}

/** Applies text that changed elsewhere as one small edit, so the cursor and the scroll stay where they are. */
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

function followRevealRequest(view: EditorView, draft: Draft) {
  const wanted = passageToReveal.value;
  if (wanted?.chapter !== draft.number) return;
  // By the next frame the editor is on show, even if another tab was.
  requestAnimationFrame(() => {
    const [text, scenes] = [draft.text.value, draft.scenes.value];
    const span = locateQuote(text, scenes, wanted, wanted.quote) ?? locateQuote(text, scenes, wanted, "");
    passageToReveal.value = null;
    if (!span) return;
    const selection = { anchor: wanted.quote ? span.to : span.from, head: span.from };
    view.dispatch({ selection, effects: EditorView.scrollIntoView(span.from, { y: "start", yMargin: 140 }) });
    view.focus();
  });
}
