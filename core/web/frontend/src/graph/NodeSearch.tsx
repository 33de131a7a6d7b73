import { useSignal } from "@preact/signals";
import { useId } from "preact/hooks";
import type { Graph } from "../api/types";
import { contains } from "../ui/Form";

const MOST = 8;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** Finds a node by name, so that any can be reached by keyboard. */
export function NodeSearch({ nodes, onFind }: { nodes: Graph["nodes"]; onFind: (id: string) => void }) {
  const list = useId();
  const query = useSignal("");
  const active = useSignal(0);
  const typed = query.value.trim();
  const matches = typed ? nodes.filter(({ name, aliases }) => contains([name, ...aliases].join("\n"), typed)) : [];
  const isWhole = (name: string) => Number(contains(typed, name));
  const found = matches.toSorted((a, b) => isWhole(b.name) - isWhole(a.name) || b.scenes - a.scenes).slice(0, MOST);

  function choose(id?: string) {
    if (!id) return;
    query.value = "";
    onFind(id);
  }
  function press(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (event.isComposing || !found.length) return;
    if (step) active.value = (active.value + step + found.length) % found.length;
    else if (event.key === "Enter") choose(found[active.value]?.id);
    else return;
    event.preventDefault();
  }

  return (
    <div class="finder">
      <input
        type="text"
        role="combobox"
        aria-label="Find a name"
        placeholder="Find a name"
        autocomplete="off"
        aria-controls={list}
        aria-expanded={found.length > 0}
        aria-activedescendant={found.length ? `${list}-${active.value}` : undefined}
        value={query.value}
        onInput={({ currentTarget }) => ([query.value, active.value] = [currentTarget.value, 0])}
        onKeyDown={press}
      />
      <div class="found" hidden={!typed}>
        <div id={list} role="listbox" aria-label="Names found" hidden={!found.length}>
          {found.map(({ id, name, type }, index) => (
            <button
              key={id}
              id={`${list}-${index}`}
              type="button"
              role="option"
              tabIndex={-1}
              aria-selected={index === active.value}
              onClick={() => choose(id)}
            >
              <i class={`dot ${type}`} /> {name} <small>{type}</small>
            </button>
          ))}
        </div>
        <p class="muted" role="status" hidden={found.length > 0}>
          No such name by this chapter.
        </p>
      </div>
    </div>
  );
}
