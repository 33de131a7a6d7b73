import { useComputed } from "@preact/signals";
import { Button } from "../ui/Button";
import { MOD } from "../ui/format";
import { styleAt, toggleEmphasis } from "./emphasis";
import type { Kind } from "./emphasisMarks";
import { openView } from "./openView";

/** A long selection is judged by its start, so that dragging over a chapter stays quick. */
const JUDGED = 2000;

/** Turns italics and bold on and off, and shows which the cursor is in. */
export function EmphasisButtons() {
  return (
    <>
      <EmphasisButton kind="italic" label={`Italics (${MOD} I)`} />
      <EmphasisButton kind="bold" label={`Bold (${MOD} B)`} />
    </>
  );
}

function EmphasisButton({ kind, label }: { kind: Kind; label: string }) {
  const isOn = useComputed(() => {
    const state = openView.value?.state;
    if (!state) return false;
    const { from, to } = state.selection.main;
    return styleAt(state, { from, to: Math.min(to, from + JUDGED) })[kind];
  });
  function toggle() {
    const view = openView.value?.view;
    if (view) toggleEmphasis(view, kind);
    view?.focus();
  }
  return <Button icon={kind} label={label} pressed={isOn.value} onClick={toggle} />;
}
