import { tryChange } from "../state/toasts";
import { Button } from "../ui/Button";
import { saveThread } from "./changes";
import type { Row } from "./marks";
import { focusPanel } from "./selection";

/** Offers to make a plan for a thread that only the model has noticed. */
export function PlanNoticedThread({ row }: { row: Row }) {
  return (
    <section class="mark-details">
      <p class="muted">The model noticed this thread in your prose. Plan it to give it clues and a pay-off.</p>
      <Button onClick={() => tryChange(() => saveThread({ was: null, fields: row.fields })).then(focusPanel)}>
        Plan this thread
      </Button>
    </section>
  );
}
