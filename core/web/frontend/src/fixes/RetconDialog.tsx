import { useSignal } from "@preact/signals";
import { ModelNote } from "../reading/ReadingOffer";
import { describeCost, reading } from "../reading/readingState";
import { isRunning } from "../runs/run";
import { useKeptFields } from "../state/keptFields";
import { closeDialog } from "../state/panels";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Field, Form, useAction } from "../ui/Form";
import { startProposal } from "./proposals";

/** Asks what is to be true throughout the book, and has a model propose the changes that make it so. */
export function RetconDialog() {
  const text = useSignal("");
  useKeptFields("retcon", { text });
  const work = useAction();
  const offer = reading.data.value?.offer;
  const propose = () => startProposal({ command: "retcon", text: text.value });
  const actions = (
    <>
      <span class="muted">
        {isRunning.value ? "This waits until the present run ends." : "You see every change before it is made."}
      </span>
      <Button kind="primary" disabled={isRunning.value || !!offer?.problem}>
        Propose the changes
      </Button>
    </>
  );
  return (
    <Dialog title="Retcon" onClose={closeDialog}>
      <Form work={work} onSubmit={propose} actions={actions}>
        <Field
          label="What is to be true?"
          value={text}
          rows={3}
          required
          placeholder="Tom is her cousin, not her brother."
          hint="The model finds all that says otherwise, in the prose, the plan, the lore and the facts."
        />
        {offer && (
          <p class="muted">
            {offer.retcon && `Searching the book ${describeCost(offer.retcon)} `}
            {offer.pricing === "known" && "Each paragraph that is rewritten adds a little."}
            <ModelNote />
          </p>
        )}
      </Form>
    </Dialog>
  );
}
