import type { Signal } from "@preact/signals";
import type { Schemas } from "../api/types";
import { Button } from "../ui/Button";

type Discovery = Schemas["Discovery"];

/** Edits who learns a secret in the course of the book, and in which chapter. */
export function Discoveries({ learns, last }: { learns: Signal<Discovery[]>; last: number }) {
  const change = (index: number, changes: Partial<Discovery>) =>
    (learns.value = learns.value.map((each, place) => (place === index ? { ...each, ...changes } : each)));
  return (
    <fieldset class="discoveries">
      <legend>Who learns it later</legend>
      {learns.value.map(({ who, chapter }, index) => (
        <div key={index} class="bar">
          <input
            type="text"
            aria-label="Who learns it"
            placeholder="Who"
            value={who}
            onInput={({ currentTarget }) => change(index, { who: currentTarget.value })}
          />
          <span class="muted">ch.</span>
          <input
            type="number"
            aria-label="In chapter"
            required
            min={1}
            max={last}
            value={chapter || ""}
            onInput={({ currentTarget }) => change(index, { chapter: Number(currentTarget.value) })}
          />
          <Button icon="close" label="Take out" onClick={() => (learns.value = learns.value.toSpliced(index, 1))} />
        </div>
      ))}
      <Button kind="quiet" icon="plus" onClick={() => (learns.value = [...learns.value, { who: "", chapter: 1 }])}>
        Add someone
      </Button>
    </fieldset>
  );
}
