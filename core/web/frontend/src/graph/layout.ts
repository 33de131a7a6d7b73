import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import type { Graph } from "../api/types";

export type Positions = Map<string, { x: number; y: number }>;

const SLICE_MS = 30;
/** Nodes times rounds: a large graph gets fewer rounds, and so a rougher picture in about the same time. */
const WORK = 80_000;
/** Names are wider than they are tall, so the picture is stretched sideways. */
const WIDTH = 1.45;

export const diameter = (scenes: number) => 12 + Math.min(34, 4 * Math.sqrt(scenes));

/**
 * Give a place to each node that has none. Those that have one stay, so the picture holds still as the slider moves.
 * The work is done in slices, which keeps the page responsive with thousands of nodes.
 */
export async function layOutGraph(graph: Graph, places: Positions) {
  if (graph.nodes.every(({ id }) => places.has(id))) return;
  const nodes = graph.nodes
    .toSorted((a, b) => b.scenes - a.scenes)
    .map(({ id, scenes }) => ({
      id,
      scenes,
      fx: places.has(id) ? (places.get(id)?.x ?? 0) / WIDTH : undefined,
      fy: places.get(id)?.y,
      x: Number.NaN,
      y: Number.NaN,
    }));
  type Placed = (typeof nodes)[number];
  const links = graph.edges.map(({ source, target }) => ({ source, target }));
  const ticks = Math.round(Math.max(40, Math.min(240, WORK / nodes.length)));
  const simulation = forceSimulation(nodes)
    .force(
      "link",
      forceLink<Placed, (typeof links)[number]>(links)
        .id(({ id }) => id)
        .distance(nodes.length < 30 ? 140 : 75),
    )
    .force("apart", forceManyBody().strength(-220).theta(1.2))
    .force(
      "labels",
      forceCollide<Placed>(({ scenes }) => 25 + diameter(scenes) / 2),
    )
    .force("x", forceX().strength(0.1))
    .force("y", forceY().strength(0.1))
    .alphaDecay(1 - 0.001 ** (1 / ticks))
    .stop();
  for (let tick = 0, rested = performance.now(); tick < ticks; tick++) {
    simulation.tick();
    if (performance.now() - rested > SLICE_MS) {
      await new Promise((resolve) => setTimeout(resolve));
      rested = performance.now();
    }
  }
  for (const { id, x, y } of nodes) places.set(id, { x: x * WIDTH, y });
}
