import { useSignal } from "@preact/signals";
import type { useKeptFields } from "../state/keptFields";
import { Button } from "../ui/Button";

/** A button that takes a form back to its first values, and then offers to undo that. */
export function DiscardTyping({ kept }: { kept: ReturnType<typeof useKeptFields> }) {
  const undo = useSignal<(() => void) | null>(null);
  const isChanged = kept.isChanged.value;
  if (!isChanged && !undo.value) return null;
  function toggle() {
    if (isChanged) undo.value = kept.discard();
    else undo.value?.();
  }
  return (
    <Button kind="quiet" onClick={toggle}>
      {isChanged ? "Discard changes" : "Bring back my changes"}
    </Button>
  );
}
