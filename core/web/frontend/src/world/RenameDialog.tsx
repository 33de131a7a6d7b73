import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { refreshBook } from "../state/book";
import { useKeptFields } from "../state/keptFields";
import { navigate } from "../state/route";
import { storySaved } from "../story/story";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Field, Form, useAction } from "../ui/Form";
import { saveDraft } from "../write/currentChapter";
import { type Entity, entityLink, formerNames } from "./entities";
import { RenamePreview } from "./RenamePreview";

/** Renames an entity across the whole book. The first press shows what would change, and the second changes it. */
export function RenameDialog({ entity, onClose }: { entity: Entity; onClose: () => void }) {
  const old = useSignal(entity.name);
  const name = useSignal("");
  const kept = useKeptFields(`rename:${entity.type}:${entity.name}`, { name });
  const included = useSignal<string[]>([]);
  const shown = useSignal<{ of: string; report: Schemas["RenameResponse"] } | null>(null);
  const asked = `${old.value}\n${name.value}`;
  const preview = shown.value?.of === asked ? shown.value.report : null;

  async function submit() {
    await saveDraft();
    await storySaved();
    if (!preview) included.value = [];
    const body = { old: old.value, new: name.value, include: included.value, apply: !!preview };
    const report = await unwrap(api.POST("/api/v1/entities/rename", { body }));
    if (!preview) {
      shown.value = { of: asked, report };
      return;
    }
    if (!report.applied) throw new Error("There is nothing to change. Tick a passage, or unlock its chapter.");
    kept.forget();
    onClose();
    formerNames.set(report.new, entity.name);
    navigate(entityLink({ name: report.new, type: entity.type }));
    await refreshBook();
  }

  const names = [entity, ...entity.aliases].map(({ name }): [string, string] => [name, name]);
  return (
    <Dialog wide title={`Rename ${entity.name}`} onClose={onClose}>
      <Form
        work={useAction()}
        onSubmit={submit}
        actions={<Button kind="primary">{preview ? "Rename" : "Preview"}</Button>}
      >
        <div class="row">
          {names.length > 1 && <Field label="Name to change" value={old} options={names} />}
          <Field label="New name" value={name} required />
        </div>
        {preview ? (
          <RenamePreview report={preview} included={included} />
        ) : (
          <p class="muted">It changes in the prose, the plan, the lore and the facts together. You see where first.</p>
        )}
      </Form>
    </Dialog>
  );
}
