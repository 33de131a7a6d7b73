import { useSignal } from "@preact/signals";
import { answer, api } from "../api/client";
import type { Schemas } from "../api/types";
import { refresh } from "../state/book";
import { useRemote } from "../state/remote";
import { useWork } from "../ui/Form";
import { Failure, Loaded } from "../ui/States";
import { inTurn } from "./story";

/** A file in `story/` as plain text. It is saved when the focus leaves it. */
export function FileEditor({ name, onSaved }: { name: string; onSaved: () => unknown }) {
  const params = { path: { name } };
  const file = useRemote(() => answer(api.GET("/api/v1/story/files/{name}", { params })), [name]);
  const edit = useSignal<Schemas["Edit"] | null>(null);
  const work = useWork();

  async function save() {
    const body = edit.value;
    if (!body) return;
    const saved = await answer(api.PUT("/api/v1/story/files/{name}", { params, body }));
    file.data.value = saved;
    edit.value = edit.value === body ? null : edit.value && { ...edit.value, checksum: saved.checksum };
    await refresh();
    onSaved();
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
            onBlur={() => work.run(() => inTurn(save))}
          />
          {work.error.value && <Failure message={work.error.value} />}
        </div>
      )}
    </Loaded>
  );
}
