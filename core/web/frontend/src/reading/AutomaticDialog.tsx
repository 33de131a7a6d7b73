import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { closeDialog } from "../state/panels";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Loaded } from "../ui/Feedback";
import { Field, Form, useAction } from "../ui/Form";
import { formatMoney } from "../ui/format";
import { formatChapterRanges } from "./Coverage";
import { ModelNote } from "./ReadingOffer";
import { describeCost, formatPrice, reading } from "./readingState";

/** Turns the automatic reading on or off, and sets its limit. */
export function AutomaticDialog() {
  return (
    <Dialog title="Automatic reading" onClose={closeDialog}>
      <Loaded remote={reading}>{(state) => <AutomaticForm {...state} />}</Loaded>
    </Dialog>
  );
}

function AutomaticForm({ automatic, offer: { pricing, problem, unread, in_dollars } }: Schemas["ReadingState"]) {
  const limit = useSignal(formatMoney(automatic.daily_limit));
  const work = useAction();

  async function save(body: Schemas["AutomaticReadingRequest"]) {
    await unwrap(api.PUT("/api/v1/quality/reading/automatic", { body }));
    await reading.reload();
    closeDialog();
  }

  async function turnOn() {
    if (!/^\d*\.?\d+$/.test(limit.value.trim())) throw new Error("Give the limit as a number, such as 0.50 or 2.");
    await save({ automatic: true, daily_limit: Number(limit.value) });
  }

  const turnOff = () => work.run(() => save({ automatic: false, daily_limit: automatic.daily_limit }));
  const actions = (
    <>
      {automatic.on && <Button onClick={turnOff}>Turn off</Button>}
      <Button kind="primary" disabled={pricing === "unknown"}>
        {automatic.on ? "Save" : "Turn on"}
      </Button>
    </>
  );
  return (
    <Form work={work} onSubmit={turnOn} actions={actions}>
      <p>
        When you have saved and paused, a model checks the book against your edits, and then reads any chapter that it
        has not read. It never changes your prose, and it gives way to any run that you start.
      </p>
      <Field
        label={`The most that it may cost in any 24 hours, in ${in_dollars ? "US dollars" : "the currency of your prices"}`}
        value={limit}
        required
        hint={`All automatic reading of this book counts, from any tab, and so far ${formatPrice(automatic.spent)} is spent. No request is sent that could pass the limit. Runs that you start do not count.`}
      />
      {pricing === "unknown" ? (
        <p class="notice">
          <span>
            {!problem && "The model’s price is not known, so no limit could be kept. "}
            <ModelNote />
          </span>
        </p>
      ) : pricing === "free" ? (
        <p class="muted">This model is free, so the limit counts only if you choose a paid one.</p>
      ) : (
        unread?.estimate && (
          <p class="muted">
            Not read yet: {formatChapterRanges(unread.chapters).toLowerCase()}. That {describeCost(unread.estimate)} It
            gets at most half of the limit, so that there is room for your edits.
          </p>
        )
      )}
    </Form>
  );
}
