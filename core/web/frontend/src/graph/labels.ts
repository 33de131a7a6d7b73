import type { Core, NodeSingular } from "cytoscape";

const LEGIBLE_ZOOM = 0.72;
const SIZE = 12;
const MOST = 45;
const ROOM = { x: 92, y: 30 };

const weight = (node: NodeSingular) => node.data("size") + node.degree() / 100;

/** Labels the most important nodes in view, where they fit, when the zoom makes ordinary labels too small to read. */
export function labelMainNodes(cy: Core) {
  const [zoom, view] = [cy.zoom(), cy.extent()];
  const isInView = ({ x, y }: { x: number; y: number }) => x > view.x1 && x < view.x2 && y > view.y1 && y < view.y2;
  const candidates =
    zoom < LEGIBLE_ZOOM ? cy.nodes().filter((node) => !node.hasClass("gone") && isInView(node.position())) : [];
  const ranked = [...candidates].map((node) => ({ node, weight: weight(node), ...node.renderedPosition() }));
  const named: typeof ranked = [];
  for (const next of ranked.sort((a, b) => b.weight - a.weight)) {
    const fits = named.every(({ x, y }) => Math.abs(x - next.x) > ROOM.x || Math.abs(y - next.y) > ROOM.y);
    if (fits && named.push(next) === MOST) break;
  }
  cy.batch(() => {
    cy.nodes(".landmark").removeClass("landmark");
    for (const { node } of named)
      node.data({ font: SIZE / zoom, halo: 2 / zoom, wrap: 110 / zoom }).addClass("landmark");
  });
}
