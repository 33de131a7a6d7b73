import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import { tryChange } from "../state/toasts";
import { Button } from "../ui/Button";
import { type Entity, entityLink, nameOf } from "./entities";
import { approveFact, removeFact } from "./factActions";
import { MergeDialog } from "./MergeDialog";
import { Section } from "./Section";

/** Lists an entity's aliases, each of which can be split off, and the names that may be aliases. */
export function OtherNames({ entity }: { entity: Entity }) {
  const isAdding = useSignal(false);
  const split = (alias: string) =>
    tryChange(() => unwrap(api.POST("/api/v1/entities/split", { body: { ...nameOf(entity), alias } })));
  const action = (
    <Button kind="quiet" icon="plus" onClick={() => (isAdding.value = true)}>
      Add a name
    </Button>
  );
  return (
    <Section title="Also called" action={action}>
      {!entity.aliases.length && !entity.maybe.length && <p class="muted">No other names.</p>}
      <div class="aliases">
        {entity.aliases.map(({ id, name, chapter, guessed }) => (
          <span key={name} class="alias">
            {name}
            {chapter > 1 && <small>from chapter {chapter}</small>}
            {guessed && <span class="tag unsure">Guess</span>}
            {guessed && (
              <Button icon="check" label={`Confirm: ${name} is ${entity.name}`} onClick={() => approveFact(id)} />
            )}
            <Button icon="split" label={`Split off ${name}`} onClick={() => split(name)} />
          </span>
        ))}
      </div>
      {entity.maybe.map((other) => (
        <div key={other.id} class="notice">
          <p>
            Is this the same as <a href={entityLink(other)}>{other.name}</a>?
          </p>
          <Button onClick={() => approveFact(other.id)}>Yes, merge them</Button>
          <Button onClick={() => removeFact(other.id)}>No</Button>
        </div>
      ))}
      {isAdding.value && <MergeDialog entity={entity} onClose={() => (isAdding.value = false)} />}
    </Section>
  );
}
