import { Facet, StateEffect, StateField } from "@codemirror/state";
import {
  type Command,
  closeHoverTooltips,
  EditorView,
  hoverTooltip,
  keymap,
  showTooltip,
  type Tooltip,
} from "@codemirror/view";
import { render } from "preact";
import { errorMessage } from "../api/client";
import { showToast } from "../state/toasts";
import type { Draft } from "../write/draft";
import { NameCard } from "./NameCard";
import { markNames, type Name, nameAt, nameMarks } from "./nameMarks";

const HOVER_MS = 700;

const edited = Facet.define<Draft, Draft>({ combine: (drafts) => drafts[0] as Draft });
const setCard = StateEffect.define<Tooltip | null>();

/** The card that was asked for. It has the focus, and stays until it is closed or the cursor moves. */
const card = StateField.define<Tooltip | null>({
  create: () => null,
  update(open, { effects, docChanged, selection }) {
    const given = effects.find((effect) => effect.is(setCard));
    return given ? given.value : docChanged || selection ? null : open;
  },
  provide: (field) => showTooltip.from(field),
});

function cardFor(name: Name, takesFocus: boolean): Tooltip {
  return {
    pos: name.from,
    end: name.to,
    create(view) {
      const dom = Object.assign(document.createElement("div"), { className: "name-popup" });
      dom.addEventListener("keydown", ({ key }) => key === "Escape" && closeCard(view));
      dom.addEventListener("focusout", () => setTimeout(() => closeIfLeft(view, dom)));
      const chapter = view.state.facet(edited).number;
      render(<NameCard name={name} chapter={chapter} takesFocus={takesFocus} />, dom);
      return { dom, offset: { x: -16, y: takesFocus ? 6 : 0 }, destroy: () => render(null, dom) };
    },
  };
}

function closeIfLeft(view: EditorView, dom: HTMLElement) {
  if (dom.isConnected && !dom.contains(document.activeElement)) view.dispatch({ effects: setCard.of(null) });
}

const closeCard: Command = (view) => {
  const isOpen = !!view.state.field(card);
  view.dispatch({ effects: [setCard.of(null), closeHoverTooltips] });
  view.focus();
  return isOpen;
};

/** Opens the card of the name at the cursor, or at an offset. */
export async function openNameCard(view: EditorView, offset = view.state.selection.main.head) {
  try {
    if (!nameAt(view.state, offset)) await markNames(view, view.state.facet(edited));
    const name = nameAt(view.state, offset);
    if (name) view.dispatch({ effects: [setCard.of(cardFor(name, true)), closeHoverTooltips] });
    else showToast("The cursor is not in a name that the book knows by this scene.");
  } catch (error) {
    showToast(errorMessage(error), { failed: true });
  }
}

/** A pointer that was left on a name while the author types is not asking about it. */
let hasTypedSinceMove = false;

const onHover = hoverTooltip(
  ({ state, dom }, offset) => {
    const name = hasTypedSinceMove ? null : nameAt(state, offset);
    return name && state.selection.main.empty && !dom.querySelector(".cm-tooltip") ? cardFor(name, false) : null;
  },
  { hoverTime: HOVER_MS, hideOnChange: true },
);

/** Opens what is known of a name in the text: under a resting pointer, on a click with Ctrl or ⌘, or with a key. */
export const nameCards = (draft: Draft) => [
  edited.of(draft),
  nameMarks,
  card,
  onHover,
  keymap.of([
    { key: "Mod-k", run: (view) => !!openNameCard(view) },
    { key: "Escape", run: closeCard },
  ]),
  EditorView.domEventObservers({
    keydown: () => (hasTypedSinceMove = true),
    mousemove: () => (hasTypedSinceMove = false),
  }),
  EditorView.domEventHandlers({
    mousedown({ target, ctrlKey, metaKey }, view) {
      const name = (target as Element).closest(".known-name");
      if (!name || !(ctrlKey || metaKey)) return false;
      openNameCard(view, view.posAtDOM(name) + 1);
      return true;
    },
  }),
];
