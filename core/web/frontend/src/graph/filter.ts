import type { EntityType, Graph } from "../api/types";

export const SHARES_SCENES = "SHARES_SCENES";

export const isCrowded = (graph: Graph) => graph.nodes.length > 400;

export interface Filter {
  hidden: ReadonlySet<EntityType>;
  sharedScenes: boolean;
  /** A node, and how many edges out from it to show. */
  focus: { id: string; depth: number } | null;
}

/** Returns the part of the graph that passes the filter. */
export function filterGraph(graph: Graph, { hidden, sharedScenes, focus }: Filter): Graph {
  let ids = new Set(graph.nodes.filter(({ id, type }) => !hidden.has(type) || id === focus?.id).map(({ id }) => id));
  const within = (edges: Graph["edges"]) => edges.filter(({ source, target }) => ids.has(source) && ids.has(target));
  const edges = within(graph.edges).filter(({ relation }) => sharedScenes || relation !== SHARES_SCENES);
  if (focus) {
    ids = new Set([focus.id]);
    for (let step = 0; step < focus.depth; step++) {
      const touching = edges.filter(({ source, target }) => ids.has(source) || ids.has(target));
      for (const { source, target } of touching) ids.add(source).add(target);
    }
  }
  return { nodes: graph.nodes.filter(({ id }) => ids.has(id)), edges: within(edges) };
}
