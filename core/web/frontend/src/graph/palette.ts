import { ENTITY_TYPES } from "../api/types";

const NAMES = [...ENTITY_TYPES, "paper", "desk", "ink", "muted", "accent", "rule-strong"] as const;

export type Palette = Record<(typeof NAMES)[number], string>;

/** Resolves the theme's colours through an element, since a canvas cannot read CSS variables. */
export function readPalette(element: HTMLElement) {
  const colours = NAMES.map((name) => {
    element.style.color = `var(--${name})`;
    return [name, getComputedStyle(element).color];
  });
  return Object.fromEntries(colours) as Palette;
}
