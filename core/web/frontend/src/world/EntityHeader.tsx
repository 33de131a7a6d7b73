import { useSignal } from "@preact/signals";
import { tryChange } from "../state/toasts";
import { Button } from "../ui/Button";
import { DeleteDialog } from "./DeleteDialog";
import { asOf, type Entity } from "./entities";
import { MergeDialog } from "./MergeDialog";
import { RenameDialog } from "./RenameDialog";
import { changeType, TypeDialog } from "./TypeDialog";

const ACTIONS = { "Rename…": RenameDialog, "Change type…": TypeDialog, "Merge…": MergeDialog, "Delete…": DeleteDialog };
type Action = keyof typeof ACTIONS;

/** Names an entity, and offers what can be done to it as a whole. */
export function EntityHeader({ entity }: { entity: Entity }) {
  const open = useSignal<Action | null>(null);
  const OpenDialog = open.value && ACTIONS[open.value];
  return (
    <header>
      <p class="kind">
        <i class={`dot ${entity.type}`} /> {entity.type}
        {entity.first_chapter && ` · first in chapter ${entity.first_chapter}`}
      </p>
      <div class="title">
        <h2>{entity.name}</h2>
        <div class="bar">
          {(Object.keys(ACTIONS) as Action[]).map((action) => (
            <Button key={action} kind="quiet" onClick={() => (open.value = action)}>
              {action}
            </Button>
          ))}
        </div>
      </div>
      {entity.guessed && (
        <div class="notice">
          <p>That this is a person is only a guess, from how the name is used.</p>
          <Button onClick={() => tryChange(() => changeType(entity, entity.type))}>It is a person</Button>
          <Button onClick={() => (open.value = "Change type…")}>It is something else…</Button>
        </div>
      )}
      {!entity.met && <p class="notice">Not met by the end of chapter {asOf.value}.</p>}
      {OpenDialog && <OpenDialog entity={entity} onClose={() => (open.value = null)} />}
    </header>
  );
}
