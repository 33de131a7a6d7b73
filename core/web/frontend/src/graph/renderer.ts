import cytoscape from "cytoscape";
import type { Graph } from "../api/types";
import { humanise } from "../ui/format";
import { isCrowded } from "./filter";
import { labelMainNodes } from "./labels";
import { diameter, layOutGraph, type Positions } from "./layout";
import { graphStylesheet } from "./stylesheet";

const SETTLE_MS = 120;
const CLOSEST_FIT = 1.15;

/** The layout of each graph, kept so that coming back from a neighbourhood to the whole is quick. */
const cachedPositions = new WeakMap<Graph, Positions>();

/** Draws the graph with Cytoscape. It is a module of its own, so that Cytoscape is loaded only for this page. */
export class GraphRenderer {
  private readonly cy: cytoscape.Core;
  private readonly places: Positions;
  private readonly crowded: boolean;
  private work: Promise<void>;
  private latest?: Graph;
  private settling?: number;

  constructor(
    private readonly container: HTMLElement,
    whole: Graph,
    onChoose: (id: string | null) => void,
  ) {
    this.places = cachedPositions.get(whole) ?? new Map();
    cachedPositions.set(whole, this.places);
    this.crowded = isCrowded(whole);
    this.cy = cytoscape({
      container,
      style: graphStylesheet(container, this.crowded),
      minZoom: 0.04,
      maxZoom: 3,
      autounselectify: true,
      boxSelectionEnabled: false,
      textureOnViewport: this.crowded,
    });
    this.cy.on("tap", ({ target }) => onChoose(target === this.cy ? null : target.id()));
    this.cy.on("viewport", () => {
      clearTimeout(this.settling);
      this.settling = setTimeout(() => labelMainNodes(this.cy), SETTLE_MS);
    });
    this.work = layOutGraph(whole, this.places);
  }

  /** Draws a graph. Of several that are asked for at once, only the last is drawn. */
  show(graph: Graph): Promise<void> {
    if (graph === this.latest) return this.work;
    this.latest = graph;
    this.work = this.work.then(async () => {
      if (graph === this.latest) await layOutGraph(graph, this.places);
      if (graph !== this.latest || this.cy.destroyed()) return;
      this.cy.batch(() => this.draw(graph));
      labelMainNodes(this.cy);
    });
    return this.work;
  }

  choose(id: string | null) {
    this.cy.elements(".chosen, .near").removeClass("chosen near");
    this.cy
      .getElementById(id ?? "")
      .addClass("chosen")
      .connectedEdges()
      .addClass("near");
  }

  fit() {
    if (this.cy.destroyed()) return;
    const shown = this.cy.nodes().not(".gone");
    this.cy.resize().fit(shown, 28);
    if (this.cy.zoom() > CLOSEST_FIT) this.cy.zoom(CLOSEST_FIT).center(shown);
  }

  centre(id: string) {
    this.cy.zoom(Math.max(this.cy.zoom(), 0.9)).center(this.cy.getElementById(id));
  }

  restyle() {
    this.cy.style(graphStylesheet(this.container, this.crowded));
  }

  destroy() {
    clearTimeout(this.settling);
    this.cy.destroy();
  }

  /**
   * Updates the elements. What leaves is hidden and not removed, so a node that was dragged comes back where it was
   * put.
   */
  private draw({ nodes, edges }: Graph) {
    const wanted = [
      ...nodes.map(({ id, name, type, scenes, dead }) => ({
        data: { id, label: name, type, size: diameter(scenes), dead },
        position: { x: 0, y: 0, ...this.places.get(id) },
      })),
      ...edges.map(({ id, source, target, relation, told }) => ({
        data: {
          id,
          source,
          target,
          relation,
          label: humanise(relation).toLowerCase(),
          pending: told.authority === "pending",
        },
      })),
    ];
    const missing = new Map(wanted.map((element) => [element.data.id, element]));
    for (const element of this.cy.elements()) {
      const data = missing.get(element.id())?.data;
      missing.delete(element.id());
      if (element.hasClass("gone") !== !data) element.toggleClass("gone");
      if (data && Object.entries(data).some(([key, value]) => element.data(key) !== value)) element.data(data);
    }
    this.cy.add([...missing.values()]);
  }
}
