import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { useKeptFields } from "../state/keptFields";
import { useRemote } from "../state/remote";
import { Button } from "../ui/Button";
import { Field, Form, useAction } from "../ui/Form";
import { chapterOptions, useEntities } from "./entities";
import { NameField } from "./NameField";
import { NewNamePrompt, type NewNames, useNewNames } from "./NewNamePrompt";

interface Wording {
  subject: string;
  relation: string;
  object: string;
}

const OWN_WORDS = "";
const EXAMPLES: Record<string, string> = { status: "alive or dead", age: "A number" };

export const wordingOf = (fact: Schemas["EntityFact"] | Schemas["ProposalResponse"]): Wording => ({
  subject: fact.entity_name,
  relation: fact.relation_type,
  object: fact.target_entity ?? fact.value ?? "",
});

interface Props {
  /** What its unsaved text is kept under. */
  name: string;
  initial: Wording;
  /** With it, the form asks from which chapter the fact holds. 0 is from the start. */
  chapter?: number;
  submitLabel: string;
  onSave: (wording: Wording & { new_names: NewNames }, chapter: number) => Promise<unknown>;
  onClose: () => void;
}

/** Takes a fact in the author's words. Names complete, and one that the book lacks has to be confirmed. */
export function FactForm({ name, initial, chapter, submitLabel, onSave, onClose }: Props) {
  const subject = useSignal(initial.subject);
  const relation = useSignal(initial.relation);
  const words = useSignal("");
  const object = useSignal(initial.object);
  const from = useSignal(String(chapter || ""));
  const kept = useKeptFields(name, { subject, relation, words, object, from });
  const relations = useRemote(() => unwrap(api.GET("/api/v1/review/relations"))).data.value ?? [];
  const entities = useEntities().data.value;
  const work = useAction();
  const names = useNewNames([subject, object], async (new_names) => {
    const wording = { subject: subject.value, relation: relation.value || words.value, object: object.value };
    await onSave({ ...wording, new_names }, Number(from.value));
    kept.forget();
    onClose();
  });

  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    element.current?.querySelector("input")?.select();
    element.current?.scrollIntoView({ block: "nearest" });
    element.current?.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault(); // Or a dialog around it would close.
      onClose();
    });
  }, []);

  function cancel() {
    kept.forget();
    onClose();
  }

  const rule = relations.find((each) => each.name === relation.value);
  const options = relations.map(({ name, wording }): [string, string] => [
    name,
    wording.replace("{} ", "").replace("{}", "…"),
  ]);
  const own = initial.relation;
  if (own && !options.some(([name]) => name === own))
    options.unshift([own, `${own.replaceAll("_", " ").toLowerCase()} …`]);
  const actions = (
    <>
      <Button kind="quiet" onClick={cancel}>
        Cancel
      </Button>
      <Button kind="primary">{submitLabel}</Button>
    </>
  );
  return (
    <div ref={element} class="fact-form">
      <Form work={work} onSubmit={names.submit} actions={actions}>
        <div class="row">
          <NameField label="Subject" value={subject} entities={entities} types={rule?.subjects} />
          <Field label="Relation" value={relation} options={[...options, [OWN_WORDS, "other…"]]} />
          {relation.value === OWN_WORDS && (
            <Field label="Your words" value={words} placeholder="owes money to" required />
          )}
          <NameField
            label="Object"
            value={object}
            entities={entities}
            types={rule?.targets}
            placeholder={EXAMPLES[relation.value]}
          />
          {chapter !== undefined && (
            <Field label="From" value={from} options={chapterOptions("The start", "Chapter")} />
          )}
        </div>
        <NewNamePrompt names={names} onAnswer={() => work.run(names.submit)} />
      </Form>
    </div>
  );
}
