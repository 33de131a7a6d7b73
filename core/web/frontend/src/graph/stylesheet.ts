import type { Css, StylesheetJson } from "cytoscape";
import { ENTITY_TYPES } from "../api/types";
import { SHARES_SCENES } from "./filter";

/** Makes a function that resolves a theme colour through an element, since a canvas cannot read CSS variables. */
function colours(element: HTMLElement) {
  return (name: string) => {
    element.style.color = `var(--${name})`;
    return getComputedStyle(element).color;
  };
}

/**
 * Builds the Cytoscape styles for the current theme. A `crowded` graph has straight edges with no labels, which draw
 * several times faster.
 */
export function graphStylesheet(container: HTMLElement, crowded: boolean): StylesheetJson {
  const colour = colours(container);
  const text = {
    "font-family": "Inter Variable, system-ui, sans-serif",
    "min-zoomed-font-size": 9,
    "text-outline-color": colour("paper"),
    "text-outline-width": 2,
  };
  const curved = { "curve-style": "bezier", "target-arrow-shape": "triangle", label: "data(label)" } as const;
  return [
    {
      selector: "node",
      style: {
        ...text,
        label: "data(label)",
        color: colour("ink"),
        width: "data(size)",
        height: "data(size)",
        "font-size": 14,
        "text-valign": "bottom",
        "text-margin-y": 4,
        "text-wrap": "ellipsis",
        "text-max-width": "130px",
        "overlay-opacity": 0,
      },
    },
    ...ENTITY_TYPES.map((type) => ({
      selector: `node[type = "${type}"]`,
      style: { "background-color": colour(type) },
    })),
    {
      selector: "node[?dead]",
      style: { "background-color": colour("desk"), "border-width": 2, "border-color": colour("muted") },
    },
    {
      selector: "edge",
      style: {
        ...text,
        ...(crowded ? { "curve-style": "haystack" } : curved),
        width: 1.6,
        color: colour("muted"),
        "font-size": 11,
        "text-rotation": "autorotate",
        "text-events": "yes",
        "line-color": colour(crowded ? "rule-strong" : "muted"),
        "target-arrow-color": colour("muted"),
        "overlay-opacity": 0,
      },
    },
    { selector: "edge[?pending]", style: { "line-style": "dashed" } },
    {
      selector: `edge[relation = "${SHARES_SCENES}"]`,
      style: {
        label: "",
        width: 1.2,
        "curve-style": "haystack",
        "target-arrow-shape": "none",
        "line-color": colour("rule-strong"),
      },
    },
    { selector: "node.chosen", style: { "outline-width": 3, "outline-offset": 3, "outline-color": colour("ink") } },
    {
      selector: "edge.chosen, edge.near",
      style: { "line-color": colour("accent"), "target-arrow-color": colour("accent") },
    },
    { selector: "edge.chosen", style: { width: 4 } },
    {
      selector: "node.landmark",
      style: {
        "font-size": "data(font)",
        "text-outline-width": "data(halo)",
        "text-max-width": "data(wrap)",
        "z-index": 1,
      } as Css.Node,
    },
    { selector: ".gone", style: { display: "none" } },
  ];
}
