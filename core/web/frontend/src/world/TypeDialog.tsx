import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import { ENTITY_TYPES, type EntityType } from "../api/types";
import { refreshBook } from "../state/book";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Form, useAction } from "../ui/Form";
import { RadioGroup } from "../ui/RadioGroup";
import { type Entity, type Named, nameOf } from "./entities";

const ABOUT: Record<EntityType, string> = {
  Character: "A person, or a creature that acts like one",
  Location: "A town, a house, a room",
  Item: "Something that can be owned or carried",
  Organization: "A family, a crew, a company",
  Event: "A battle, a wedding, a storm",
  Concept: "An idea, a custom, a language",
  Rule: "A law of this world",
};

export const changeType = (entity: Named, type: EntityType) =>
  unwrap(api.POST("/api/v1/entities/retype", { body: { ...nameOf(entity), new_type: type } }));

/** Asks what an entity really is. */
export function TypeDialog({ entity, onClose }: { entity: Entity; onClose: () => void }) {
  const type = useSignal(entity.type);
  async function save() {
    await changeType(entity, type.value);
    onClose();
    await refreshBook();
  }
  const losesSheet = entity.sheets.length > 0 && type.value !== "Character";
  const actions = (
    <>
      <span class="muted">{losesSheet && "What is written on its sheet becomes a lore entry."}</span>
      <Button kind="primary" disabled={type.value === entity.type && !entity.guessed}>
        Save type
      </Button>
    </>
  );
  return (
    <Dialog title={`What is ${entity.name}?`} onClose={onClose}>
      <Form work={useAction()} onSubmit={save} actions={actions}>
        <RadioGroup
          label="Type"
          value={type}
          choices={ENTITY_TYPES.map((id) => ({ id, label: id, about: ABOUT[id] }))}
        />
      </Form>
    </Dialog>
  );
}
