import { type Signal, signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { api, unwrap } from "../api/client";
import { ENTITY_TYPES, type EntityType, type LoreEntry } from "../api/types";
import { DiscardTyping } from "../saving/DiscardTyping";
import { refreshBook } from "../state/book";
import { useKeptFields } from "../state/keptFields";
import { showToast } from "../state/toasts";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Checkbox, Field, Form, numberOrNull, useAction } from "../ui/Form";
import { Icon } from "../ui/Icon";

const listField = (keys: string[] = []) => signal(keys.join(", "));

const PATTERN = String.raw`/(?:\\.|[^\\/])+/[a-z]*`;
const escapeRegExp = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** Splits keys at commas, except inside a /pattern/ or a key that was there already, such as "Holmes, Sherlock". */
function splitKeys(field: Signal<string>, known: string[] = []) {
  const whole = [...known.toSorted((a, b) => b.length - a.length).map(escapeRegExp), PATTERN].join("|");
  const keys = field.value.match(new RegExp(String.raw`\s*(?:${whole})(?=\s*(?:[,，]|$))|[^,，]+`, "g")) ?? [];
  return keys.map((key) => key.trim()).filter(Boolean);
}

function fieldsOf(entry: LoreEntry | null, about?: Props["about"]) {
  return {
    title: signal(entry?.title ?? about?.name ?? ""),
    type: signal<string>(entry?.type ?? about?.type ?? "Concept"),
    aliases: listField(entry?.aliases),
    content: signal(entry?.content_md ?? ""),
    secrets: signal(entry?.secrets_md ?? ""),
    keywords: listField(entry?.triggers.keywords),
    all: listField(entry?.triggers.and_keywords),
    any: listField(entry?.triggers.any_keywords),
    none: listField(entry?.triggers.not_keywords),
    priority: signal(String(entry?.priority ?? 5)),
    from: signal(String(entry?.from_chapter ?? "")),
    locked: signal(entry?.locked ?? false),
    enabled: signal(entry?.enabled ?? true),
  };
}

function entryFromFields(fields: ReturnType<typeof fieldsOf>, was: LoreEntry | null) {
  return {
    title: fields.title.value,
    type: fields.type.value as EntityType,
    aliases: splitKeys(fields.aliases, was?.aliases),
    content_md: fields.content.value,
    secrets_md: fields.secrets.value,
    triggers: {
      keywords: splitKeys(fields.keywords, was?.triggers.keywords),
      and_keywords: splitKeys(fields.all, was?.triggers.and_keywords),
      any_keywords: splitKeys(fields.any, was?.triggers.any_keywords),
      not_keywords: splitKeys(fields.none, was?.triggers.not_keywords),
    },
    priority: Number(fields.priority.value),
    from_chapter: numberOrNull(fields.from),
    locked: fields.locked.value,
    enabled: fields.enabled.value,
  };
}

/** Picks the fields that the author changed, so that saving keeps a change made elsewhere meanwhile. */
const changedFields = <T extends object>(before: T, after: T) =>
  Object.fromEntries(
    Object.entries(after).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(before[key as keyof T])),
  ) as Partial<T>;

interface Props {
  entry: LoreEntry | null;
  /** What a new entry starts out being about. */
  about?: { name: string; type: EntityType };
  onClose: () => void;
}

/** Adds, edits or removes a lore entry, in a dialog. */
export function LoreEditor({ entry, about, onClose }: Props) {
  const fields = useMemo(() => fieldsOf(entry, about), [entry]);
  const kept = useKeptFields(entry ? `lore:${entry.id}` : `new-lore:${about?.name ?? ""}`, fields);
  const work = useAction();
  const params = { path: { id: entry?.id ?? "" } };

  const edits = () => changedFields(entryFromFields(fieldsOf(entry, about), entry), entryFromFields(fields, entry));

  async function save() {
    const body = edits();
    if (!entry) await unwrap(api.POST("/api/v1/lorebook/entries", { body: entryFromFields(fields, null) }));
    else if (Object.keys(body).length) await unwrap(api.PATCH("/api/v1/lorebook/entries/{id}", { params, body }));
    kept.forget();
    await refreshBook();
    onClose();
  }

  async function remove() {
    await unwrap(api.DELETE("/api/v1/lorebook/entries/{id}", { params }));
    await refreshBook();
    onClose();
  }

  function close() {
    if (kept.isChanged.value) showToast("The entry is not saved yet. What you typed is there when you open it again.");
    onClose();
  }

  const actions = (
    <>
      <span>
        {entry && (
          <Button kind="danger" onClick={() => work.run(remove)}>
            Remove
          </Button>
        )}
      </span>
      <DiscardTyping kept={kept} />
      <Button kind="primary">Save entry</Button>
    </>
  );
  return (
    <Dialog title={entry ? "Lore entry" : "New lore entry"} onClose={close}>
      <Form work={work} onSubmit={save} actions={actions}>
        <div class="row">
          <Field label="Title" value={fields.title} required />
          <Field label="Type" value={fields.type} options={ENTITY_TYPES.map((type) => [type, type])} />
        </div>
        <Field label="What the model is told" value={fields.content} rows={3} />
        <div class="secrets">
          <Icon name="hidden" />
          <Field
            label="Secrets"
            value={fields.secrets}
            rows={2}
            hint="For your eyes only. No model is ever told these."
          />
        </div>
        <div class="row">
          <Field label="Other names" value={fields.aliases} placeholder="Separated by commas" />
          <Field label="Keywords" value={fields.keywords} placeholder="Words or /patterns/" />
        </div>
        <details>
          <summary>When it is used</summary>
          <div class="form">
            <div class="row">
              <Field label="Only with all of" value={fields.all} />
              <Field label="Only with one of" value={fields.any} />
              <Field label="Never with" value={fields.none} />
            </div>
            <div class="row">
              <Field label="Priority, 1 to 10" value={fields.priority} range={[1, 10]} required />
              <Field label="From chapter" value={fields.from} range={[1, 5000]} placeholder="The first" />
            </div>
            <Checkbox label="Always: in every scene, mentioned or not" value={fields.locked} />
            <Checkbox label="In use" value={fields.enabled} />
          </div>
        </details>
      </Form>
    </Dialog>
  );
}
