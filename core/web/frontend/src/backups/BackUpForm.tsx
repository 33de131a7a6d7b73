import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import { status } from "../state/book";
import { useKeptFields } from "../state/keptFields";
import { Button } from "../ui/Button";
import { Notices } from "../ui/Feedback";
import { Checkbox, Form, useAction } from "../ui/Form";
import { counted, formatDateTime, formatSize } from "../ui/format";
import { saveFile } from "../ui/saveFile";
import { saveDraft } from "../write/currentChapter";
import { JobOutcome } from "./JobOutcome";
import { type Job, runJob } from "./job";
import { FolderField, PassphraseField, PlainCheckbox } from "./PlaceFields";
import { type Places, usePlace } from "./place";

/** Backs the book up to a folder, or as a file to download. */
export function BackUpForm({ places }: { places: Places }) {
  const place = usePlace(places.last ?? places.suggested);
  const kept = useKeptFields("backup", { folder: place.folder });
  const again = useSignal("");
  const readBack = useSignal(false);
  const work = useAction();
  const isLocked = places.is_encrypted && place.folder.value === places.last;
  const hasFolder = places.may_name_folders || !!places.last;
  const isConfirming = useSignal(false);

  /** A mistyped passphrase would lock a new backup for ever. An existing one refuses it. */
  async function prepare(isNew: boolean) {
    isConfirming.value = isNew;
    if (isNew && place.passphrase.value && again.value !== place.passphrase.value) {
      throw new Error("Type the same passphrase in both fields.");
    }
    await saveDraft();
  }

  async function backUp() {
    await prepare(!isLocked);
    const done = await runJob({ kind: "backup", place: place.body(), read_back: readBack.value });
    if (done?.backup) kept.forget();
  }

  async function download() {
    await prepare(true);
    const done = await runJob({ kind: "download", place: { ...place.body(), folder: null } });
    if (done?.backup) await saveBackupFile();
  }

  const actions = (
    <>
      <Button icon="export" kind={hasFolder ? undefined : "primary"} onClick={() => work.run(download)}>
        Download a backup
      </Button>
      {hasFolder && <Button kind="primary">Back up now</Button>}
    </>
  );
  return (
    <>
      <p class="muted">
        {places.last_taken_at
          ? `Last backed up on ${formatDateTime(places.last_taken_at)}. `
          : !places.last && "This book has not been backed up to a folder yet. "}
        {hasFolder
          ? "Another drive or a synced folder is safest. Each backup there adds a snapshot, and copies only what is new."
          : "This workspace is shared over a network, so it makes backups as files."}
      </p>
      <Form label="Backing up" work={work} onSubmit={hasFolder ? backUp : download} actions={actions}>
        <FolderField label="To the folder" folder={place.folder} places={places} isNew />
        <div class="row">
          <PassphraseField
            label="Passphrase"
            value={place.passphrase}
            hint={
              isLocked
                ? "That backup is encrypted."
                : "Optional. It encrypts the backup, which nobody can open without it."
            }
          />
          {place.passphrase.value && (!isLocked || isConfirming.value) && (
            <PassphraseField label="The same again" value={again} />
          )}
        </div>
        {hasFolder && (
          <details>
            <summary>More options</summary>
            <Checkbox label="Read back what is in the folder, and replace what is damaged" value={readBack} />
            <PlainCheckbox place={place} />
          </details>
        )}
      </Form>
      <JobOutcome kinds={["backup", "download"]}>
        {(done) => <BackupResult job={done} onSave={() => work.run(saveBackupFile)} />}
      </JobOutcome>
    </>
  );
}

async function saveBackupFile() {
  const file = await unwrap(api.GET("/api/v1/backups/file", { parseAs: "blob" }));
  saveFile(file, `${status.data.value?.title || "Untitled"}, backup of ${new Date().toLocaleDateString("sv")}.zip`);
}

function BackupResult({ job: { kind, backup }, onSave }: { job: Job; onSave: () => unknown }) {
  if (!backup) return null;
  return (
    <>
      <div class="notice success">
        <p>
          {kind === "backup" ? `Snapshot ${backup.snapshot} is in ${backup.target}` : "The backup file is made"},{" "}
          {backup.encrypted ? "encrypted" : "not encrypted"}. It holds {counted(backup.files, "file")},{" "}
          {formatSize(backup.size)} in all.
        </p>
        {kind === "download" && <Button onClick={onSave}>Save it again</Button>}
      </div>
      <Notices
        notices={backup.left_out.map(
          (path) => `Left out: ${path}, which is damaged, links outside the book or has a name that cannot be stored.`,
        )}
      />
    </>
  );
}
