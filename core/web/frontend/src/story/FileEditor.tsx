import { useSignal } from "@preact/signals";
import { api, isConflict, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { refreshBook } from "../state/book";
import { useKeptFields } from "../state/keptFields";
import { useRemote } from "../state/remote";
import { useUnsavedWarning } from "../state/unsavedWarning";
import { ErrorMessage, Loaded } from "../ui/Feedback";
import { useAction } from "../ui/Form";
import { enqueueChange } from "./story";

/** Edits a file in `story/` as plain text. It is saved when the focus leaves it. */
export function FileEditor({ name, onSaved }: { name: string; onSaved: () => unknown }) {
  const params = { path: { name } };
  const file = useRemote(() => unwrap(api.GET("/api/v1/story/files/{name}", { params })), [name]);
  const edit = useSignal<Schemas["TextEdit"] | null>(null);
  const isOvertaken = useSignal(false);
  const work = useAction();
  useKeptFields(`file:${name}`, { edit });
  useUnsavedWarning(edit);

  async function save() {
    const body = edit.value;
    if (!body) return;
    const saved = await unwrap(api.PUT("/api/v1/story/files/{name}", { params, body })).catch((error) => {
      isOvertaken.value = isConflict(error);
      throw isOvertaken.value
        ? new Error(`${name} was changed elsewhere. Try again to replace it with this text.`)
        : error;
    });
    file.data.value = saved;
    edit.value = edit.value === body ? null : edit.value && { ...edit.value, checksum: saved.checksum };
    await refreshBook();
    onSaved();
  }

  async function overwrite() {
    const { checksum } = await unwrap(api.GET("/api/v1/story/files/{name}", { params }));
    if (edit.value) edit.value = { ...edit.value, checksum };
    await save();
  }

  return (
    <Loaded remote={file}>
      {({ text, checksum }) => (
        <div class="file-editor">
          <textarea
            aria-label={name}
            spellcheck={false}
            value={edit.value?.text ?? text}
            onInput={(event) => (edit.value = { checksum, ...edit.value, text: event.currentTarget.value })}
            onBlur={() => (isOvertaken.value && work.error.value) || work.run(() => enqueueChange(save))}
          />
          {edit.value && !work.error.value && !work.busy.value && (
            <p class="muted">Not saved yet. It is saved when you leave this box.</p>
          )}
          {work.error.value && (
            <ErrorMessage
              message={work.error.value}
              retry={isOvertaken.value ? () => work.run(() => enqueueChange(overwrite)) : undefined}
            />
          )}
        </div>
      )}
    </Loaded>
  );
}
