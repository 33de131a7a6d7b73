import type { Signal } from "@preact/signals";
import { useId } from "preact/hooks";
import type { EntityType } from "../api/types";
import { contains, Field } from "../ui/Form";
import type { EntitySummary } from "./entities";

const MOST_OFFERED = 50;

interface Props {
  label: string;
  value: Signal<string>;
  entities: EntitySummary[] | undefined;
  /** The types that fit here. Without it, all do. */
  types?: EntityType[];
  placeholder?: string;
}

/** A field that completes the book's names and aliases as the author types. */
export function NameField({ entities = [], types, ...field }: Props) {
  const id = useId();
  const offered = entities
    .filter(({ type }) => !types || types.includes(type))
    .flatMap(({ name, aliases }) => [name, ...aliases])
    .filter((name) => contains(name, field.value.value));
  return (
    <>
      <Field {...field} list={id} required />
      <datalist id={id}>
        {[...new Set(offered)].slice(0, MOST_OFFERED).map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}
