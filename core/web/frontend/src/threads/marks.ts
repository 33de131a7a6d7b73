import type { Schemas } from "../api/types";

export type Mark = Schemas["GridMark"];
export type Row = Schemas["GridRow"];

/** What each sign in the grid means. */
export const SIGNS = {
  planned: "Clue planned",
  unread: "Not looked for yet",
  confirmed: "Clue confirmed",
  missing: "Missing",
  reveal: "Reveal planned",
  revealed: "Reveal confirmed",
  early: "Out early, or ruled out",
  learns: "Someone learns it",
  noticed: "Noticed by the model",
  paid_off: "Paid off",
};

export type Sign = keyof typeof SIGNS;

const STATES = { planned: "planned", unread: "not looked for yet", confirmed: "confirmed", missing: "missing" };

/** Tells whether the author planned this mark, and so can move or remove it. */
export const isMovable = ({ kind }: Mark) => kind === "clue" || kind === "reveal";

export function signOf({ kind, state }: Mark): Sign {
  if (kind === "clue") return state;
  if (kind === "reveal") return state === "confirmed" ? "revealed" : state === "missing" ? "missing" : "reveal";
  if (kind === "told" || kind === "contradicted") return "early";
  if (kind === "learns" || kind === "learned") return "learns";
  return kind === "paid_off" ? "paid_off" : "noticed";
}

/** Says what a mark is, and how it stands. */
export function headingOf({ kind, state, chapter, text }: Mark) {
  return {
    clue: `Clue ${STATES[state]}`,
    reveal: chapter ? `Reveal ${STATES[state]}` : "Reveal later",
    told: "Truth out early",
    contradicted: "Truth ruled out",
    learns: `${text} is to learn it`,
    learned: `${text} learns it`,
    set_up: "Set up",
    advanced: "Moves on",
    paid_off: "Paid off",
  }[kind];
}

export const describeMark = (mark: Mark) => headingOf(mark) + (mark.kind === "clue" ? `: ${mark.text}` : "");

/** Says what kind of thread this is, and how it ends. */
export function standingOf({ planned, open, fields, reveal, marks }: Row) {
  if (!planned) return `Noticed · ${open ? "open" : "paid off"}`;
  const isRevealed = marks.some((mark) => signOf(mark) === "revealed");
  const end = typeof reveal === "number" ? `${isRevealed ? "revealed" : "due"} in ch. ${reveal}` : "no reveal yet";
  return `${fields.truth ? "Secret" : "Set-up"} · ${end}`;
}
