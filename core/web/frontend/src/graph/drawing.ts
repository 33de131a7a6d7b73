import cytoscape from "cytoscape";
import type { Graph } from "../api/types";
import { spelled } from "../ui/format";
import { look } from "./look";
import { nameLandmarks } from "./naming";
import { diameter, type Places, place } from "./placing";
import { isCrowded } from "./view";

const SETTLE_MS = 120;
const CLOSEST_FIT = 1.15;

/** So that coming back from a neighbourhood to the whole is quick. */
const placed = new WeakMap<Graph, Places>();

/** The graph on a canvas. It is a module of its own, so that Cytoscape is loaded only for this page. */
export class Drawing {
  private readonly cy: cytoscape.Core;
  private readonly places: Places;
  private readonly crowded: boolean;
  private work: Promise<void>;
  private latest?: Graph;
  private settling?: number;

  constructor(
    private readonly container: HTMLElement,
    whole: Graph,
    onChoose: (id: string | null) => void,
  ) {
    this.places = placed.get(whole) ?? new Map();
    placed.set(whole, this.places);
    this.crowded = isCrowded(whole);
    this.cy = cytoscape({
      container,
      style: look(container, this.crowded),
      minZoom: 0.04,
      maxZoom: 3,
      autounselectify: true,
      boxSelectionEnabled: false,
      textureOnViewport: this.crowded,
    });
    this.cy.on("tap", ({ target }) => onChoose(target === this.cy ? null : target.id()));
    this.cy.on("viewport", () => {
      clearTimeout(this.settling);
      this.settling = setTimeout(() => nameLandmarks(this.cy), SETTLE_MS);
    });
    this.work = place(whole, this.places);
  }

  /** Of several graphs that are asked for at once, only the last is drawn. */
  show(graph: Graph): Promise<void> {
    if (graph === this.latest) return this.work;
    this.latest = graph;
    this.work = this.work.then(async () => {
      if (graph === this.latest) await place(graph, this.places);
      if (graph !== this.latest || this.cy.destroyed()) return;
      this.cy.batch(() => this.draw(graph));
      nameLandmarks(this.cy);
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
    this.cy.style(look(this.container, this.crowded));
  }

  destroy() {
    clearTimeout(this.settling);
    this.cy.destroy();
  }

  /** What leaves is hidden and not removed, so a node that was dragged comes back where it was put. */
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
          label: spelled(relation).toLowerCase(),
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
