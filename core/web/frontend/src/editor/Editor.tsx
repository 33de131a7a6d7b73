import { defaultKeymap, history, historyKeymap, insertNewline, isolateHistory } from "@codemirror/commands";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { type Command, EditorView, type EditorViewConfig, keymap } from "@codemirror/view";
import { effect, useComputed } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { errorMessage } from "../api/client";
import { findingsByChapter, type Passage, passageOf, passageToReveal } from "../findings/locations";
import { nameCards } from "../names/nameCards";
import { followNames } from "../names/nameMarks";
import { showToast } from "../state/toasts";
import { styleNonce } from "../ui/styleNonce";
import { rewriteMode } from "../write/currentChapter";
import type { Draft } from "../write/draft";
import { emphasis } from "./emphasis";
import { formatting, setParts } from "./formatting";
import { changeBetween, locatePassages } from "./layout";
import { followView, openView } from "./openView";
import { paste } from "./paste";
import { keepTitle } from "./title";
import { setFindings, underlines } from "./underlines";

/** The cursor, scroll and undo history of a chapter, for when the author comes back to it from another page. */
const savedViews = new WeakMap<Draft, EditorViewConfig>();

const SEARCH_WORDING = EditorState.phrases.of({
  Find: "Find in this chapter",
  Replace: "Replace with",
  next: "Next",
  previous: "Previous",
  "match case": "Match case",
  "by word": "Whole words",
  replace: "Replace",
  "replace all": "Replace all",
  close: "Close",
});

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
  // Without its layout, the text would show its marks for a moment.
  const isReady = useComputed(() => !!(draft.layout.data.value || draft.layout.failure.value)).value;
  useLayoutEffect(() => {
    if (!isReady) return;
    const view = new EditorView({
      parent: element.current as HTMLElement,
      ...(savedViews.get(draft) ?? { state: createState(draft) }),
    });
    const follows = [followText, followLayout, followFindings, followNames, followRevealRequest];
    const stops = follows.map((follow) => effect(() => follow(view, draft)));
    openView.value = { view, state: view.state };
    if (!draft.scenes.peek().length) view.focus();
    return () => {
      for (const stop of stops) stop();
      savedViews.set(draft, { state: view.state, scrollTo: view.scrollSnapshot() });
      if (openView.peek()?.view === view) openView.value = null;
      view.destroy();
    };
  }, [draft, isReady]);
  return <div ref={element} class="editor" hidden={hidden} />;
}

function createState(draft: Draft) {
  const text = draft.text.peek();
  return EditorState.create({
    doc: text,
    selection: { anchor: draft.scenes.peek()[0]?.from ?? text.length },
    extensions: [
      styleNonce,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Manuscript", spellcheck: "true", class: "prose" }),
      EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
        if (docChanged) draft.setText(state.doc.toString());
        if (docChanged || selectionSet) draft.selection.value = state.selection.main;
      }),
      history(),
      search({ top: true }),
      SEARCH_WORDING,
      followView,
      formatting,
      emphasis,
      keepTitle, // Filters run last first, and this one must see an edit as it was typed.
      paste,
      underlines,
      nameCards(draft),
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

/** Applies text that changed elsewhere as small edits, so the cursor and the scroll stay where they are. */
function followText(view: EditorView, draft: Draft) {
  const [old, text] = [view.state.doc.toString(), draft.text.value];
  if (old === text) return;
  const changes = changeBetween(old, text);
  // Left to itself, a selection inside replaced words would end before it starts.
  const { anchor, head } = view.state.selection.main;
  const selection = { anchor: changes.mapPos(anchor), head: changes.mapPos(head) };
  view.dispatch({ changes, selection, annotations: isolateHistory.of("full") });
}

function followLayout(view: EditorView, draft: Draft) {
  const layout = draft.layout.data.value;
  if (layout?.text === view.state.doc.toString()) view.dispatch({ effects: setParts.of(layout) });
}

function followFindings(view: EditorView, draft: Draft) {
  const findings = findingsByChapter.value.get(draft.saved.value.number) ?? [];
  let isWanted = true;
  locatePassages(draft.text, findings.map(passageOf)).then((spans) => {
    const located = findings.flatMap((finding, index) => (spans[index] ? [{ ...spans[index], finding }] : []));
    if (isWanted) view.dispatch({ effects: setFindings.of(located) });
  }, showFailure);
  return () => {
    isWanted = false;
  };
}

function followRevealRequest(view: EditorView, draft: Draft) {
  const wanted = passageToReveal.value;
  if (wanted?.chapter !== draft.number) return;
  // By the next frame the editor is on show, even if another tab was.
  requestAnimationFrame(() => reveal(view, draft, wanted).catch(showFailure));
}

async function reveal(view: EditorView, draft: Draft, wanted: Passage) {
  const isExact = wanted.span && view.state.sliceDoc(wanted.span.from, wanted.span.to) === wanted.quote;
  const spans = isExact ? [wanted.span] : await locatePassages(draft.text, [wanted, { ...wanted, quote: "" }]);
  if (passageToReveal.value !== wanted) return;
  passageToReveal.value = null;
  const span = spans.find(Boolean);
  if (!span) return;
  const selection = { anchor: wanted.quote ? span.to : span.from, head: span.from };
  view.dispatch({ selection, effects: EditorView.scrollIntoView(span.from, { y: "start", yMargin: 140 }) });
  view.focus();
}

const showFailure = (error: unknown) => showToast(errorMessage(error), { failed: true });
