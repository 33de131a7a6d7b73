import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import type { Graph } from "../api/types";
import type { Point } from "./camera";
import { isCrowded } from "./filter";

export type Positions = Map<string, Point>;

const SLICE_MS = 30;
/** Nodes times rounds: a large graph gets fewer rounds, and so a rougher picture in about the same time. */
const WORK = 16_000;
/** Names are wider than they are tall, so the picture is stretched sideways. */
const WIDTH = 1.45;
/** The radius of the room that each node starts with. */
const ROOM = 42;

export const diameter = (scenes: number) => 12 + Math.min(34, 4 * Math.sqrt(scenes));

/** Gives a place to each node that has none. Those that have one stay, so the picture holds still as the slider moves. */
export async function layOutGraph(graph: Graph, places: Positions) {
  if (graph.nodes.every(({ id }) => places.has(id))) return;
  const start = radialPlaces(graph);
  const nodes = graph.nodes.map(({ id, scenes }) => {
    const fixed = places.get(id);
    return { id, scenes, x: 0, y: 0, ...start.get(id), fx: fixed && fixed.x / WIDTH, fy: fixed?.y };
  });
  type Placed = (typeof nodes)[number];
  const links = graph.edges.map(({ source, target }) => ({ source, target }));
  const crowded = isCrowded(graph);
  const ticks = Math.round(Math.max(6, Math.min(240, ((crowded ? 1 : 2) * WORK) / nodes.length)));
  const simulation = forceSimulation(nodes)
    .force(
      "link",
      forceLink<Placed, (typeof links)[number]>(links)
        .id(({ id }) => id)
        .distance(nodes.length < 30 ? 140 : 75),
    )
    .force("apart", forceManyBody().strength(-220).theta(1.2))
    .force("x", forceX().strength(0.1))
    .force("y", forceY().strength(0.1))
    .alpha(crowded ? 0.15 : 1)
    .alphaDecay(1 - (crowded ? 0.3 : 0.001) ** (1 / ticks))
    .stop();
  const room = forceCollide<Placed>(({ scenes }) => 25 + diameter(scenes) / 2);
  for (let tick = 0, rested = performance.now(); tick < ticks; tick++) {
    // Keeping room for labels costs as much as all else, so a crowd gets it only at the end.
    if (tick === (crowded ? ticks - 3 : 0)) simulation.force("labels", room);
    simulation.tick();
    if (performance.now() - rested > SLICE_MS) {
      await new Promise((resolve) => setTimeout(resolve));
      rested = performance.now();
    }
  }
  for (const { id, x, y } of nodes) places.set(id, { x: x * WIDTH, y });
}

/**
 * Spreads the nodes over a disc: those seen most in the middle, and each other one outwards from the neighbour that
 * leads to it. Forces that start from here need a few rounds, where from a random start they need dozens.
 */
function radialPlaces({ nodes, edges }: Graph): Positions {
  const neighbours = new Map(nodes.map(({ id }) => [id, [] as string[]]));
  for (const { source, target } of edges) {
    neighbours.get(source)?.push(target);
    neighbours.get(target)?.push(source);
  }
  const degree = (id: string) => neighbours.get(id)?.length ?? 0;
  const children = new Map<string, string[]>();
  const roots: string[] = [];
  for (const { id: root } of nodes.toSorted((a, b) => b.scenes - a.scenes || degree(b.id) - degree(a.id))) {
    if (children.has(root)) continue;
    roots.push(root);
    children.set(root, []);
    const queue = [root];
    for (const id of queue) {
      for (const next of neighbours.get(id) ?? []) {
        if (children.has(next)) continue;
        children.set(next, []).get(id)?.push(next);
        queue.push(next);
      }
    }
  }
  // Breadth first gives the distance from the middle, and depth first the angle.
  const radii = new Map([...children.keys()].map((id, rank) => [id, ROOM * Math.sqrt(rank)]));
  const places: Positions = new Map();
  for (const [index, root] of roots.entries()) {
    const tree: string[] = [];
    for (const stack = [root]; stack.length; ) {
      const id = stack.pop() as string;
      tree.push(id);
      stack.push(...(children.get(id) ?? []));
    }
    // A small group keeps to a narrow slice. The golden angle keeps the slices apart.
    const slice = Math.min(2 * Math.PI, (2 * Math.PI * tree.length ** 2) / nodes.length);
    for (const [place, id] of tree.entries()) {
      const [angle, radius] = [2.4 * index + (slice * place) / tree.length, radii.get(id) ?? 0];
      places.set(id, { x: radius * Math.cos(angle), y: radius * Math.sin(angle) });
    }
  }
  return places;
}
