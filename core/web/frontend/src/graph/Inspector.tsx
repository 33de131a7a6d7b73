import { type Signal, useSignal } from "@preact/signals";
import type { Graph, Schemas } from "../api/types";
import { PassageLink } from "../findings/PassageLink";
import { Button } from "../ui/Button";
import { contains, SearchBox } from "../ui/Form";
import { counted } from "../ui/format";
import { Paged } from "../ui/Paged";
import { type Filter, SHARES_SCENES } from "./filter";

/** Finds a node by name, so that any can be reached by keyboard. */
export function NodeSearch({ nodes, onFind }: { nodes: Graph["nodes"]; onFind: (id: string) => void }) {
  const query = useSignal("");
  const matches = query.value.trim()
    ? nodes.filter(({ name, aliases }) => contains([name, ...aliases].join("\n"), query.value))
    : [];
  const found = matches.toSorted((a, b) => b.scenes - a.scenes).slice(0, 8);
  function choose(id?: string) {
    if (!id) return;
    query.value = "";
    onFind(id);
  }
  return (
    <form
      class="finder"
      onSubmit={(event) => {
        event.preventDefault();
        choose(found[0]?.id);
      }}
    >
      <SearchBox label="Find a name" value={query} />
      <div class="found" hidden={!query.value.trim()}>
        {found.map(({ id, name, type }) => (
          <Button key={id} kind="quiet" onClick={() => choose(id)}>
            <i class={`dot ${type}`} /> {name}
          </Button>
        ))}
        {!found.length && <p class="muted">No such name by this chapter.</p>}
      </div>
    </form>
  );
}

interface Props {
  graph: Graph;
  chosen: Signal<string | null>;
  focus: Signal<Filter["focus"]>;
}

/** Shows the chosen node with its facts, or the chosen edge with its quote. */
export function Inspector({ graph, chosen, focus }: Props) {
  const node = graph.nodes.find(({ id }) => id === chosen.value);
  const edge = graph.edges.find(({ id }) => id === chosen.value);
  if (!node && !edge) return <p class="muted hint">Click a name for its facts, or a line for the quote behind it.</p>;
  const ties = graph.edges
    .filter(({ source, target }) => source === node?.id || target === node?.id)
    .toSorted((a, b) => Number(a.relation === SHARES_SCENES) - Number(b.relation === SHARES_SCENES));
  return (
    <section key={chosen.value} class="inspector card" aria-label="Chosen">
      <header>
        <h2>{node?.name ?? edge?.told.text}</h2>
        <Button icon="close" label="Close" onClick={() => (chosen.value = null)} />
      </header>
      {edge && <Evidence told={edge.told} />}
      {node && (
        <>
          <p class="muted">
            {node.type}
            {node.scenes > 0 && ` · ${counted(node.scenes, "scene")}`}
            {node.aliases.length > 0 && ` · also ${node.aliases.join(", ")}`}
          </p>
          <div class="bar">
            <Button onClick={() => (focus.value = { id: node.id, depth: 1 })}>Focus on neighbours</Button>
            <Button onClick={() => (focus.value = { id: node.id, depth: 2 })}>Two steps out</Button>
          </div>
          <Paged items={[...node.facts, ...ties.map(({ told }) => told)]} size={8}>
            {(shown) =>
              shown.map((told) => (
                <details key={told.text}>
                  <summary>{told.text}</summary>
                  <Evidence told={told} />
                </details>
              ))
            }
          </Paged>
        </>
      )}
    </section>
  );
}

function Evidence({ told }: { told: Schemas["Told"] }) {
  return (
    <div class="evidence">
      {told.quote ? <blockquote>{told.quote}</blockquote> : <p class="muted">You stated this yourself.</p>}
      <PassageLink passage={told} /> {told.authority === "pending" && <span class="tag">Not reviewed</span>}
    </div>
  );
}
