import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import {
  type Command,
  Decoration,
  type DecorationSet,
  EditorView,
  keymap,
  showTooltip,
  type Tooltip,
  tooltips,
} from "@codemirror/view";
import { render } from "preact";
import type { Finding } from "../api/types";
import { FindingCard } from "../findings/FindingCard";
import { revealFindingFrom } from "../findings/locations";
import { chapterNumber } from "../write/currentChapter";
import type { Span } from "./layout";

/** The card opens under the end of a quote, so as not to cover it, unless that is more characters away than this. */
const NEARBY = 300;

type Card = Tooltip & { ids: string[] };

export const setFindings = StateEffect.define<(Span & { finding: Finding })[]>();
const openCard = StateEffect.define<Card | null>();

const underlined = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes }) {
    const ranges = effects
      .find((effect) => effect.is(setFindings))
      ?.value.map(({ from, to, finding }) =>
        Decoration.mark({ class: `underline ${finding.severity}`, finding }).range(from, to),
      );
    return ranges ? Decoration.set(ranges, true) : marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

const card = StateField.define<Card | null>({
  create: () => null,
  update(open, { effects, docChanged, selection }) {
    const opened = effects.find((effect) => effect.is(openCard));
    if (opened) return opened.value;
    const given = effects.find((effect) => effect.is(setFindings))?.value;
    const isSettled = given && open?.ids.some((shown) => !given.some(({ finding }) => finding.id === shown));
    return docChanged || selection || isSettled ? null : open;
  },
  provide: (field) => showTooltip.from(field),
});

function cardAt(state: EditorState, pos: number): Card | null {
  const here: Finding[] = [];
  let end = pos;
  state.field(underlined).between(pos, pos, (_from, to, mark) => {
    here.push(mark.spec.finding);
    end = Math.max(end, Math.min(to, pos + NEARBY));
  });
  if (!here.length) return null;
  return {
    pos: end,
    ids: here.map(({ id }) => id),
    create(view) {
      const dom = Object.assign(document.createElement("div"), { className: "finding-popup" });
      dom.addEventListener("keydown", ({ key }) => key === "Escape" && closeCard(view));
      render(
        here.map((finding) => <FindingCard key={finding.id} finding={finding} />),
        dom,
      );
      return { dom, offset: { x: -24, y: 8 }, destroy: () => render(null, dom) };
    },
  };
}

function roomForCards(view: EditorView) {
  const { top, bottom, left, right } = view.scrollDOM.getBoundingClientRect();
  return { top, bottom, left: left + 10, right: right - 10 };
}

const closeCard: Command = (view) => {
  if (!view.state.field(card)) return false;
  view.dispatch({ effects: openCard.of(null) });
  view.focus();
  return true;
};

/** Opens the next finding's card, whose buttons Tab reaches. After the last comes another chapter's, or the first. */
const goToNext: Command = (view) => {
  const starts: number[] = [];
  view.state.field(underlined).between(0, view.state.doc.length, (from) => void starts.push(from));
  const later = starts.find((from) => from > view.state.selection.main.head);
  if (later === undefined && revealFindingFrom(chapterNumber.value + 1, chapterNumber.value)) return true;
  const next = later ?? starts[0];
  if (next === undefined) return false;
  const effects = [openCard.of(cardAt(view.state, next)), EditorView.scrollIntoView(next, { y: "center" })];
  view.dispatch({ selection: { anchor: next }, effects });
  return true;
};

/** Underlines findings in the text. A click opens a card with both quotes. */
export const underlines = [
  underlined,
  card,
  tooltips({ tooltipSpace: roomForCards }),
  keymap.of([
    { key: "F8", run: goToNext },
    { key: "Escape", run: closeCard },
  ]),
  EditorView.domEventHandlers({
    click({ target }, view) {
      const { empty, head } = view.state.selection.main;
      if (empty && (target as Element).closest(".underline")) {
        view.dispatch({ effects: openCard.of(cardAt(view.state, head)) });
      }
    },
  }),
];
