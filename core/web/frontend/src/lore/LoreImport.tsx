import { useSignal } from "@preact/signals";
import { api, unwrap, uploadOptions } from "../api/client";
import type { Schemas } from "../api/types";
import { refreshBook } from "../state/book";
import { Button, FileButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { ErrorMessage, Loading, Message } from "../ui/Feedback";
import { Checkbox, useAction } from "../ui/Form";
import { counted } from "../ui/format";

/** Imports a lorebook file, and reports what was added. */
export function LoreImport({ onClose }: { onClose: () => void }) {
  const character = useSignal(false);
  const report = useSignal<Schemas["ImportedLore"] | null>(null);
  const sent = useSignal<File | null>(null);
  const work = useAction();

  async function send(file: File, replace_edits = false) {
    sent.value = file;
    report.value = null;
    const params = { query: { filename: file.name, character: character.value, replace_edits } };
    report.value = await unwrap(api.POST("/api/v1/lorebook/import", { params, ...uploadOptions(file) }));
    await refreshBook();
  }

  return (
    <Dialog title="Import a lorebook" onClose={onClose}>
      <div class="form">
        <p class="muted">SillyTavern World Info, a character card, a NovelAI lorebook or SAGA’s own, up to 32 MB.</p>
        <Checkbox label="From a card, also make an entry of its character" value={character} />
        <div>
          <FileButton accept=".json,.lorebook,.png" onFile={(file) => work.run(() => send(file))}>
            Choose a lorebook
          </FileButton>
        </div>
        {work.busy.value && <Loading />}
        {work.error.value && <ErrorMessage message={work.error.value} />}
        {report.value && <Report {...report.value} />}
        {!!report.value?.kept.length && (
          <KeptEdits titles={report.value.kept} onReplace={() => work.run(() => send(sent.value as File, true))} />
        )}
      </div>
    </Dialog>
  );
}

const TITLES_NAMED = 8;

function KeptEdits({ titles, onReplace }: { titles: string[]; onReplace: () => unknown }) {
  const more = titles.length > TITLES_NAMED ? `, and ${titles.length - TITLES_NAMED} more` : "";
  return (
    <div class="notice" role="status">
      <p>
        Your edits are kept in {counted(titles.length, "entry", "entries")} where the file differs:{" "}
        {titles.slice(0, TITLES_NAMED).join(", ")}
        {more}.
      </p>
      <Button onClick={onReplace}>Replace my edits</Button>
    </div>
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
