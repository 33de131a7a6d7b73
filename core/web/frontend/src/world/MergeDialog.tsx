import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import { refreshBook } from "../state/book";
import { useKeptFields } from "../state/keptFields";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Field, Form, useAction } from "../ui/Form";
import { chapterOptions, type Entity, nameOf, useEntities } from "./entities";
import { NameField } from "./NameField";
import { NewNamePrompt, useNewNames } from "./NewNamePrompt";

/** Makes this entity and another one, or gives it a name that the book does not have yet. */
export function MergeDialog({ entity, onClose }: { entity: Entity; onClose: () => void }) {
  const other = useSignal("");
  const main = useSignal("this");
  const from = useSignal("");
  const kept = useKeptFields(`merge:${entity.type}:${entity.name}`, { other });
  const others = useEntities().data.value?.filter(({ name, type }) => name !== entity.name || type !== entity.type);
  const known = others?.find(({ name, aliases }) => [name, ...aliases].includes(other.value.trim()));
  const work = useAction();
  const names = useNewNames([other], async (new_names) => {
    const [own, typed] = [nameOf(entity), { name: other.value, type: known?.type ?? entity.type }];
    const pair = known && main.value === "other" ? { alias: own, kept: typed } : { alias: typed, kept: own };
    await unwrap(api.POST("/api/v1/entities/merge", { body: { ...pair, chapter: Number(from.value), new_names } }));
    kept.forget();
    onClose();
    await refreshBook();
  });
  const mains: [string, string][] = [["this", entity.name]];
  if (known) mains.push(["other", known.name]);
  return (
    <Dialog title={`Another name for ${entity.name}`} onClose={onClose}>
      <Form work={work} onSubmit={names.submit} actions={<Button kind="primary">Merge</Button>}>
        <p class="muted">The two become one, with the facts and scenes of both. Your prose stays as it is.</p>
        <NameField label="The same as" value={other} entities={others} placeholder="A name in the book, or a new one" />
        <div class="row">
          <Field label="Main name" value={main} options={mains} />
          <Field
            label="Known to be one from"
            value={from}
            options={chapterOptions("The start", "Chapter")}
            hint="For an unmasking: earlier scenes still see two."
          />
        </div>
        <NewNamePrompt names={names} onAnswer={() => work.run(names.submit)} label={() => "Add it as a new name"} />
      </Form>
    </Dialog>
  );
}
