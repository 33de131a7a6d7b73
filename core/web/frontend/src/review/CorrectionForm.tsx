import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { api, unwrap } from "../api/client";
import type { Proposal } from "../api/types";
import { refreshBook } from "../state/book";
import { useRemote } from "../state/remote";
import { Button } from "../ui/Button";
import { Field, Form, useAction } from "../ui/Form";
import type { ReviewQueue } from "./queue";

/** Replaces a proposed fact with the author's own wording. */
export function CorrectionForm({ queue, proposal }: { queue: ReviewQueue; proposal: Proposal }) {
  const subject = useSignal(proposal.entity_name);
  const relation = useSignal(proposal.relation_type);
  const object = useSignal(proposal.target_entity ?? proposal.value ?? "");
  const relations = useRemote(() => unwrap(api.GET("/api/v1/review/relations")));
  const work = useAction();
  const cancel = () => (queue.correcting.value = null);

  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    element.current?.querySelector("input")?.select();
    element.current?.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault(); // Or the whole review would close.
      cancel();
    });
  }, []);

  async function save() {
    await queue.correct(proposal, { subject: subject.value, relation: relation.value, object: object.value });
    await refreshBook();
  }

  const options = (relations.data.value ?? []).map(({ name, wording }): [string, string] => [
    name,
    wording.replace("{} ", "").replace("{}", "…"),
  ]);
  const own = proposal.relation_type;
  if (!options.some(([name]) => name === own)) options.unshift([own, `${own.replaceAll("_", " ").toLowerCase()} …`]);
  const actions = (
    <>
      <Button kind="quiet" onClick={cancel}>
        Cancel
      </Button>
      <Button kind="primary">Save correction</Button>
    </>
  );
  return (
    <div ref={element} class="correction">
      <Form work={work} onSubmit={save} actions={actions}>
        <div class="row">
          <Field label="Subject" value={subject} required />
          <Field label="Relation" value={relation} options={options} />
          <Field label="Object" value={object} required />
        </div>
      </Form>
    </div>
  );
}
