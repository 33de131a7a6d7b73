import type { Graph } from "../api/types";
import { link } from "../state/route";
import { Button } from "../ui/Button";
import { counted } from "../ui/format";
import { Paged } from "../ui/Paged";
import { Evidence } from "./Evidence";
import { SHARES_SCENES } from "./filter";
import { chosen, focus } from "./view";

/** The facts whose quotes are open, which stay so while the author is away at one. */
const opened = new Set<string>();

interface Props {
  graph: Graph;
  node: Graph["nodes"][number];
  onSeek: (id: string) => void;
}

/** Lists a node's facts, and its neighbours with what joins each to it. */
export function NodeDetails({ graph, node, onSeek }: Props) {
  const ties = new Map<string, Graph["edges"]>();
  for (const edge of graph.edges.filter(({ source, target }) => source === node.id || target === node.id)) {
    const other = edge.source === node.id ? edge.target : edge.source;
    ties.set(other, [...(ties.get(other) ?? []), edge]);
  }
  const hasFact = (id: string) => Number(ties.get(id)?.some(({ relation }) => relation !== SHARES_SCENES));
  const neighbours = graph.nodes
    .filter(({ id }) => ties.has(id))
    .sort((a, b) => hasFact(b.id) - hasFact(a.id) || b.scenes - a.scenes);
  return (
    <>
      <p class="muted">
        {node.type}
        {node.dead && " · dead"}
        {node.scenes > 0 && ` · ${counted(node.scenes, "scene")}`}
        {node.aliases.length > 0 && ` · also ${node.aliases.join(", ")}`}
      </p>
      <a href={link("cast", node.type, node.name)}>Open in Cast & world</a>
      <div class="bar">
        <Button onClick={() => (focus.value = { id: node.id, depth: 1 })}>Focus on neighbours</Button>
        <Button onClick={() => (focus.value = { id: node.id, depth: 2 })}>Two steps out</Button>
      </div>
      <Paged items={node.facts} size={8}>
        {(shown) =>
          shown.map((told) => (
            <details
              key={told.text}
              open={opened.has(told.text)}
              onToggle={({ currentTarget }) => (currentTarget.open ? opened.add(told.text) : opened.delete(told.text))}
            >
              <summary>{told.text}</summary>
              <Evidence told={told} />
            </details>
          ))
        }
      </Paged>
      {neighbours.length > 0 && <h3 class="eyebrow">{counted(neighbours.length, "neighbour")}</h3>}
      <Paged items={neighbours} size={8}>
        {(shown) => (
          <ol class="neighbours" aria-label="Neighbours" hidden={!shown.length}>
            {shown.map(({ id, name, type }) => (
              <li key={id}>
                <button type="button" class="neighbour" onClick={() => onSeek(id)}>
                  <i class={`dot ${type}`} /> {name}
                </button>
                {ties.get(id)?.map((edge) => (
                  <button key={edge.id} type="button" class="tie" onClick={() => (chosen.value = edge.id)}>
                    {edge.told.text}
                  </button>
                ))}
              </li>
            ))}
          </ol>
        )}
      </Paged>
    </>
  );
}
