import { useSignal } from "@preact/signals";
import { answer, api, isConflict } from "../api/client";
import type { Schemas } from "../api/types";
import { refresh } from "../state/book";
import { useWarningOnLeaving } from "../state/leaving";
import { useRemote } from "../state/remote";
import { useWork } from "../ui/Form";
import { Failure, Loaded } from "../ui/States";
import { inTurn } from "./story";

/** A file in `story/` as plain text. It is saved when the focus leaves it. */
export function FileEditor({ name, onSaved }: { name: string; onSaved: () => unknown }) {
  const params = { path: { name } };
  const file = useRemote(() => answer(api.GET("/api/v1/story/files/{name}", { params })), [name]);
  const edit = useSignal<Schemas["TextEdit"] | null>(null);
  const isOvertaken = useSignal(false);
  const work = useWork();
  useWarningOnLeaving(edit);

  async function save() {
    const body = edit.value;
    if (!body) return;
    const saved = await answer(api.PUT("/api/v1/story/files/{name}", { params, body })).catch((error) => {
      isOvertaken.value = isConflict(error);
      throw isOvertaken.value
        ? new Error(`${name} was changed elsewhere. Try again to replace it with this text.`)
        : error;
    });
    file.data.value = saved;
    edit.value = edit.value === body ? null : edit.value && { ...edit.value, checksum: saved.checksum };
    await refresh();
    onSaved();
  }

  async function overwrite() {
    const { checksum } = await answer(api.GET("/api/v1/story/files/{name}", { params }));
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
            onBlur={() => (isOvertaken.value && work.error.value) || work.run(() => inTurn(save))}
          />
          {work.error.value && (
            <Failure
              message={work.error.value}
              retry={isOvertaken.value ? () => work.run(() => inTurn(overwrite)) : undefined}
            />
          )}
        </div>
      )}
    </Loaded>
  );
}
