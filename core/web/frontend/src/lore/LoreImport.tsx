import { useSignal } from "@preact/signals";
import { answer, api, upload } from "../api/client";
import type { Schemas } from "../api/types";
import { refresh } from "../state/book";
import { FileButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Check, useWork } from "../ui/Form";
import { counted } from "../ui/format";
import { Failure, Loading, Message } from "../ui/States";

export function LoreImport({ onClose }: { onClose: () => void }) {
  const character = useSignal(false);
  const report = useSignal<Schemas["ImportedLore"] | null>(null);
  const work = useWork();

  async function send(file: File) {
    report.value = null;
    const params = { query: { filename: file.name, character: character.value } };
    report.value = await answer(api.POST("/api/v1/lorebook/import", { params, ...upload(file) }));
    await refresh();
  }

  return (
    <Dialog title="Import a lorebook" onClose={onClose}>
      <div class="form">
        <p class="muted">SillyTavern World Info, a character card, a NovelAI lorebook or SAGA’s own, up to 32 MB.</p>
        <Check label="From a card, also make an entry of its character" value={character} />
        <div>
          <FileButton accept=".json,.lorebook,.png" onFile={(file) => work.run(() => send(file))}>
            Choose a lorebook
          </FileButton>
        </div>
        {work.busy.value && <Loading />}
        {work.error.value && <Failure message={work.error.value} />}
        {report.value && <Report {...report.value} />}
      </div>
    </Dialog>
  );
}

function Report({ added, updated, unchanged, notes }: Schemas["ImportedLore"]) {
  return (
    <div class="notice success" role="status">
      <div>
        <p>
          Added {counted(added.length, "entry", "entries")}, updated {updated.length}, left {unchanged.length} as they
          were.
        </p>
        {notes.map(({ note, entries }) => (
          <p key={note} class="muted" title={entries.join(", ")}>
            <Message text={note} /> {entries.length > 0 && `(${counted(entries.length, "entry", "entries")})`}
          </p>
        ))}
      </div>
    </div>
  );
}
