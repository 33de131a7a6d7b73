import { useComputed } from "@preact/signals";
import { openView } from "../editor/openView";
import { Button } from "../ui/Button";
import { MOD } from "../ui/format";
import { openNameCard } from "./nameCards";
import { nameAt } from "./nameMarks";

/** Offers what is known of the name that the cursor is in. */
export function NameButton() {
  const name = useComputed(() => {
    const state = openView.value?.state;
    return state && nameAt(state, state.selection.main.head)?.name;
  }).value;
  if (!name) return null;
  const open = () => openView.value && openNameCard(openView.value.view);
  return (
    <Button kind="quiet" label={`What is known by this scene (${MOD} K)`} onClick={open}>
      <span class="name-offer">About {name}</span>
    </Button>
  );
}
