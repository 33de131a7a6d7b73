import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import { ENTITY_TYPES, type EntityType } from "../api/types";
import { refreshBook } from "../state/book";
import { useKeptFields } from "../state/keptFields";
import { navigate } from "../state/route";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Field, Form, useAction } from "../ui/Form";
import { entityLink } from "./entities";

/** Adds a person, place or thing, and opens its page. */
export function NewEntityDialog({ onClose }: { onClose: () => void }) {
  const name = useSignal("");
  const type = useSignal<string>("Character");
  const kept = useKeptFields("new-entity", { name, type });
  async function add() {
    const body = { name: name.value, type: type.value as EntityType };
    const added = await unwrap(api.POST("/api/v1/entities", { body }));
    kept.forget();
    onClose();
    navigate(entityLink(added));
    await refreshBook();
  }
  return (
    <Dialog title="New person, place or thing" onClose={onClose}>
      <Form work={useAction()} onSubmit={add} actions={<Button kind="primary">Add</Button>}>
        <div class="row">
          <Field label="Name" value={name} required />
          <Field label="Type" value={type} options={ENTITY_TYPES.map((each) => [each, each])} />
        </div>
      </Form>
    </Dialog>
  );
}
