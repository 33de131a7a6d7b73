import { type Signal, useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { answer, api } from "../api/client";
import { ENTITY_TYPES, type EntityType, type Graph } from "../api/types";
import { chapters } from "../state/book";
import { useRemote } from "../state/remote";
import { Button } from "../ui/Button";
import { Check } from "../ui/Form";
import { Empty, Failure, Loaded } from "../ui/States";
import { Canvas } from "./Canvas";
import { Charts } from "./Charts";
import { Finder, Inspector } from "./Inspector";
import { type Filter, filtered, isCrowded } from "./view";

export function GraphPage() {
  const whole = useRemote(() => answer(api.GET("/api/v1/graph")));
  return (
    <Loaded remote={whole}>
      {(graph) =>
        graph.nodes.length ? (
          <Explorer whole={graph} />
        ) : (
          <Empty title="The canon is empty">
            <p>People, places and what joins them appear here as the book is planned and written.</p>
          </Empty>
        )
      }
    </Loaded>
  );
}

function Explorer({ whole }: { whole: Graph }) {
  const last = chapters.value.findLast(({ version }) => version !== null)?.number ?? 0;
  const dragged = useSignal<number | null>(null);
  const chapter = Math.min(dragged.value ?? last, last);
  const earlier = useRemote(
    async () => (chapter === last ? null : answer(api.GET("/api/v1/graph", { params: { query: { chapter } } }))),
    [chapter],
  );
  const graph = earlier.data.value ?? whole;

  const hidden = useSignal<ReadonlySet<EntityType>>(new Set());
  const sharedScenes = useSignal(true);
  const focus = useSignal<Filter["focus"]>(null);
  const chosen = useSignal<string | null>(null);
  const sought = useSignal<{ id: string } | null>(null);
  const filter = { hidden: hidden.value, sharedScenes: sharedScenes.value, focus: focus.value };
  const shown = useMemo(() => filtered(graph, filter), [graph, ...Object.values(filter)]);
  // A neighbourhood is laid out afresh, to fill the canvas.
  const frame = useMemo(
    () => (focus.value ? filtered(whole, { hidden: new Set(), sharedScenes: true, focus: focus.value }) : whole),
    [whole, focus.value],
  );

  function seek(id: string) {
    chosen.value = id;
    if (!isCrowded(shown) && shown.nodes.some((node) => node.id === id)) sought.value = { id };
    else focus.value = { id, depth: 1 };
  }

  return (
    <main class="graph">
      <section class="stage" aria-label="Graph">
        <header>
          <Finder nodes={graph.nodes} onFind={seek} />
          <Types graph={whole} hidden={hidden} />
          <Check label="Shared scenes" value={sharedScenes} />
          {focus.value && (
            <Button icon="close" onClick={() => (focus.value = null)}>
              Around {whole.nodes.find(({ id }) => id === focus.value?.id)?.name}
            </Button>
          )}
        </header>
        {earlier.error.value && <Failure message={earlier.error.value} retry={earlier.reload} />}
        <Canvas key={JSON.stringify(focus.value)} whole={frame} shown={shown} chosen={chosen} sought={sought.value} />
        <footer>
          <label for="as-of">{chapter ? `After chapter ${chapter}` : "Before the story"}</label>
          <input
            id="as-of"
            type="range"
            aria-label="Chapter"
            min={0}
            max={last}
            value={chapter}
            onInput={({ currentTarget: { valueAsNumber: to } }) => (dragged.value = to === last ? null : to)}
          />
        </footer>
      </section>
      <aside class="scrolling" aria-label="Details">
        <Inspector graph={graph} chosen={chosen} focus={focus} />
        <Charts last={last} chapter={chapter} onChoose={seek} />
      </aside>
    </main>
  );
}

function Types({ graph, hidden }: { graph: Graph; hidden: Signal<ReadonlySet<EntityType>> }) {
  function toggle(type: EntityType) {
    const types = new Set(hidden.value);
    if (!types.delete(type)) types.add(type);
    hidden.value = types;
  }
  return (
    <div class="types">
      {ENTITY_TYPES.filter((type) => graph.nodes.some((node) => node.type === type)).map((type) => (
        <Button key={type} pressed={!hidden.value.has(type)} onClick={() => toggle(type)}>
          <i class={`dot ${type}`} /> {type}
        </Button>
      ))}
    </div>
  );
}
