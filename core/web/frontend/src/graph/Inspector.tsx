import { useLayoutEffect, useRef } from "preact/hooks";
import type { Graph } from "../api/types";
import { Button } from "../ui/Button";
import { Evidence } from "./Evidence";
import { SHARES_SCENES } from "./filter";
import { NodeDetails } from "./NodeDetails";
import { SharedPassages } from "./SharedPassages";
import { chosen } from "./view";

interface Props {
  graph: Graph;
  chapter: number;
  /** Chooses a node, and brings it into view. */
  onSeek: (id: string) => void;
}

/** Shows the chosen node with its facts and neighbours, or the chosen edge with its quotes. */
export function Inspector({ graph, chapter, onSeek }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  const node = graph.nodes.find(({ id }) => id === chosen.value);
  const edge = graph.edges.find(({ id }) => id === chosen.value);
  // The keyboard follows a choice, except one that was made on the canvas, which has keys of its own.
  useLayoutEffect(() => {
    if (!(document.activeElement instanceof HTMLCanvasElement)) heading.current?.focus();
    heading.current?.scrollIntoView({ block: "nearest" });
  }, [chosen.value]);
  if (!node && !edge) {
    return <p class="muted hint">Find or click a name for its facts and links, or a line for the quote behind it.</p>;
  }
  function close() {
    chosen.value = null;
    document.querySelector<HTMLElement>(".finder input")?.focus();
  }
  const ends = graph.nodes.filter(({ id }) => id === edge?.source || id === edge?.target);
  return (
    <section key={chosen.value} class="inspector card" aria-label="Chosen">
      <header>
        <h2 ref={heading} tabIndex={-1}>
          {node?.name ?? edge?.told.text}
        </h2>
        <Button icon="close" label="Close" onClick={close} />
      </header>
      {node && <NodeDetails graph={graph} node={node} onSeek={onSeek} />}
      {edge && (
        <>
          <div class="bar">
            {ends.map(({ id, name, type }) => (
              <button key={id} type="button" class="neighbour" onClick={() => onSeek(id)}>
                <i class={`dot ${type}`} /> {name}
              </button>
            ))}
          </div>
          {edge.relation === SHARES_SCENES ? (
            <SharedPassages one={edge.source} other={edge.target} chapter={chapter} />
          ) : (
            <Evidence told={edge.told} />
          )}
        </>
      )}
    </section>
  );
}
