import type { ComponentChildren } from "preact";
import { ErrorMessage } from "../ui/Feedback";
import type { useSaving } from "./setup";

interface Props {
  saving: ReturnType<typeof useSaving>;
  onChange: () => unknown;
  children: ComponentChildren;
}

/** A row of fields that are saved when one is left, with word of how that went. */
export function SavedFields({ saving, onChange, children }: Props) {
  return (
    <div class="form saved-fields" onChange={onChange}>
      <div class="row">{children}</div>
      {saving.error.value && <ErrorMessage message={saving.error.value} />}
      <small role="status">{saving.isSaved.value && "Saved."}</small>
    </div>
  );
}
