import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Schemas } from "../api/types";
import { useKeptFields } from "../state/keptFields";
import { tryChange } from "../state/toasts";
import { Button } from "../ui/Button";
import { Field, Form, useAction } from "../ui/Form";
import { removeThread, saveThread } from "./changes";
import { Discoveries } from "./Discoveries";
import { focusGrid, NAME_COLUMN, select } from "./selection";

type Fields = Schemas["ThreadChangeRequest"]["fields"];

/** Edits a thread's name, its truth and who knows it. Without `fields`, it adds a thread. */
export function ThreadForm({ fields, last }: { fields?: Fields; last: number }) {
  const was = useRef(fields ?? null).current;
  const name = useSignal(was?.name ?? "");
  const truth = useSignal(was?.truth ?? "");
  const payoff = useSignal(was?.payoff ?? "");
  const knownTo = useSignal(was?.known_to.join("\n") ?? "");
  const learns = useSignal(was?.learns ?? []);
  const kept = useKeptFields(`thread:${was?.name ?? ""}`, { name, truth, payoff, knownTo, learns });
  const work = useAction();

  async function save() {
    const saved = {
      name: name.value.trim(),
      truth: truth.value,
      payoff: payoff.value,
      known_to: knownTo.value.split("\n").filter((line) => line.trim()),
      learns: learns.value.filter(({ who }) => who.trim()),
    };
    await saveThread({ was, fields: saved }, kept.forget);
    select({ thread: saved.name, column: NAME_COLUMN });
    requestAnimationFrame(focusGrid);
  }
  const actions = was ? (
    <>
      <Button kind="danger" onClick={() => tryChange(() => removeThread(was.name)).then(focusGrid)}>
        Remove the thread
      </Button>
      <Button kind="primary" disabled={!kept.isChanged.value}>
        Save
      </Button>
    </>
  ) : (
    <Button kind="primary">Add the thread</Button>
  );
  return (
    <Form work={work} onSubmit={save} actions={actions}>
      <Field label="Name" value={name} required placeholder="The ledger" />
      <Field
        label="Truth"
        value={truth}
        rows={1}
        hint="Kept from the model that writes, until the reveal. Blank if it is no secret."
      />
      <Field label="Pay-off" value={payoff} rows={1} placeholder="What happens at the reveal" />
      <Field label="Who knows from the start" value={knownTo} rows={1} placeholder="One name on each line" />
      <Discoveries learns={learns} last={last} />
    </Form>
  );
}
