import { api, unwrap } from "../api/client";
import { refreshBook } from "../state/book";
import { navigate } from "../state/route";
import { storySaved } from "../story/story";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Form, useAction } from "../ui/Form";
import { type Entity, nameOf } from "./entities";

/** Says what deleting an entity takes with it, and deletes it. */
export function DeleteDialog({ entity, onClose }: { entity: Entity; onClose: () => void }) {
  async function remove() {
    await storySaved();
    await unwrap(api.POST("/api/v1/entities/delete", { body: nameOf(entity) }));
    navigate("#/cast");
    await refreshBook();
  }
  const actions = (
    <>
      <Button kind="quiet" onClick={onClose}>
        Cancel
      </Button>
      <Button kind="primary">Delete</Button>
    </>
  );
  return (
    <Dialog title={`Delete ${entity.name}?`} onClose={onClose}>
      <Form work={useAction()} onSubmit={remove} actions={actions}>
        <p>Your prose stays as it is, and you can undo this. These go:</p>
        <ul>
          <li>All facts about {entity.name}, and any that a later reading finds</li>
          {entity.aliases.length > 0 && <li>The other names: {entity.aliases.map(({ name }) => name).join(", ")}</li>}
          {entity.sheets.length > 0 && <li>The character sheet</li>}
          {entity.lore.map(({ id, title }) => (
            <li key={id}>The lore entry “{title}”</li>
          ))}
        </ul>
      </Form>
    </Dialog>
  );
}
