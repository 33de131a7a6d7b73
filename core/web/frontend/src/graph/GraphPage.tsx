import { type Signal, useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { api, unwrap } from "../api/client";
import { ENTITY_TYPES, type EntityType, type Graph } from "../api/types";
import { chapters } from "../state/book";
import { useRemote } from "../state/remote";
import { Button } from "../ui/Button";
import { EmptyState, ErrorMessage, Loaded } from "../ui/Feedback";
import { Checkbox } from "../ui/Form";
import { Canvas } from "./Canvas";
import { Charts } from "./Charts";
import { type Filter, filterGraph, isCrowded } from "./filter";
import { Inspector, NodeSearch } from "./Inspector";

/** Shows the canon as a graph, as it stood after any chapter. */
export function GraphPage() {
  const whole = useRemote(() => unwrap(api.GET("/api/v1/graph")));
  return (
    <Loaded remote={whole}>
      {(graph) =>
        graph.nodes.length ? (
          <Explorer whole={graph} />
        ) : (
          <EmptyState title="The canon is empty">
            <p>People, places and what joins them appear here as the book is planned and written.</p>
          </EmptyState>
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
    async () => (chapter === last ? null : unwrap(api.GET("/api/v1/graph", { params: { query: { chapter } } }))),
    [chapter],
  );
  const graph = earlier.data.value ?? whole;

  const hidden = useSignal<ReadonlySet<EntityType>>(new Set());
  const sharedScenes = useSignal(true);
  const focus = useSignal<Filter["focus"]>(null);
  const chosen = useSignal<string | null>(null);
  const centreOn = useSignal<{ id: string } | null>(null);
  const filter = { hidden: hidden.value, sharedScenes: sharedScenes.value, focus: focus.value };
  const shown = useMemo(() => filterGraph(graph, filter), [graph, ...Object.values(filter)]);
  // A neighbourhood is laid out afresh, to fill the canvas.
  const frame = useMemo(
    () => (focus.value ? filterGraph(whole, { hidden: new Set(), sharedScenes: true, focus: focus.value }) : whole),
    [whole, focus.value],
  );

  function seek(id: string) {
    chosen.value = id;
    if (!isCrowded(shown) && shown.nodes.some((node) => node.id === id)) centreOn.value = { id };
    else focus.value = { id, depth: 1 };
  }

  return (
    <main class="graph">
      <section class="stage" aria-label="Graph">
        <header>
          <NodeSearch nodes={graph.nodes} onFind={seek} />
          <TypeFilter graph={whole} hidden={hidden} />
          <Checkbox label="Shared scenes" value={sharedScenes} />
          {focus.value && (
            <Button icon="close" onClick={() => (focus.value = null)}>
              Around {whole.nodes.find(({ id }) => id === focus.value?.id)?.name}
            </Button>
          )}
        </header>
        {earlier.error.value && <ErrorMessage message={earlier.error.value} retry={earlier.reload} />}
        <Canvas
          key={JSON.stringify(focus.value)}
          whole={frame}
          shown={shown}
          chosen={chosen}
          centreOn={centreOn.value}
        />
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

function TypeFilter({ graph, hidden }: { graph: Graph; hidden: Signal<ReadonlySet<EntityType>> }) {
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
