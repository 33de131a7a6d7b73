import { type Signal, useSignal } from "@preact/signals";
import { useId } from "preact/hooks";
import { api, unwrap, uploadOptions } from "../api/client";
import { Button, FileButton } from "../ui/Button";
import { ErrorMessage } from "../ui/Feedback";
import { Checkbox, Field, useAction } from "../ui/Form";
import { FolderDialog } from "./FolderDialog";
import type { Place, Places } from "./place";

const FILE_MEGABYTES = 500;

/** Names a backup's folder, by typing or browsing. A shared workspace has only the folder that was last used. */
export function FolderField(props: { label: string; folder: Signal<string>; places: Places; isNew?: boolean }) {
  const { label, folder, places, isNew } = props;
  const isBrowsing = useSignal(false);
  if (!places.may_name_folders) return places.last ? <p>{`${label}: ${places.last}`}</p> : null;
  return (
    <div class="folder-field">
      <Field label={label} value={folder} placeholder={places.may_name_s3 ? "A folder, or s3://bucket/prefix" : ""} />
      <Button onClick={() => (isBrowsing.value = true)}>Browse…</Button>
      {isBrowsing.value && <FolderDialog chosen={folder} isNew={isNew} onClose={() => (isBrowsing.value = false)} />}
    </div>
  );
}

export function PassphraseField({ label, value, hint }: { label: string; value: Signal<string>; hint?: string }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="password"
        autocomplete="off"
        aria-describedby={`${id}-hint`}
        value={value.value}
        onInput={(event) => (value.value = event.currentTarget.value)}
      />
      <small id={`${id}-hint`}>{hint}</small>
    </div>
  );
}

export const PlainCheckbox = ({ place }: { place: Place }) => (
  <Checkbox label="Go without encryption, even if the backup there once had it" value={place.plain} />
);

/** Chooses a backup to restore or repair from: a folder, or a file that was downloaded. */
export function SourceFields({ place, places }: { place: Place; places: Places }) {
  const work = useAction();
  const upload = (file: File) =>
    work.run(async () => {
      const params = { query: { filename: file.name } };
      const id = await unwrap(api.POST("/api/v1/backups/upload", { params, ...uploadOptions(file, FILE_MEGABYTES) }));
      place.upload.value = { id, name: file.name };
    });
  return (
    <>
      {!place.upload.value && <FolderField label="From the folder" folder={place.folder} places={places} />}
      <div class="file-choice">
        <FileButton accept=".zip" onFile={upload}>
          Choose a backup file
        </FileButton>
        <span class="muted">
          {work.busy.value ? "Reading it…" : (place.upload.value?.name ?? "One that you downloaded from SAGA")}
        </span>
        {place.upload.value && (
          <Button icon="close" label="Do not use this file" onClick={() => (place.upload.value = null)} />
        )}
      </div>
      {work.error.value && <ErrorMessage message={work.error.value} />}
      <PassphraseField label="Its passphrase" value={place.passphrase} hint="Only for an encrypted backup." />
      <details>
        <summary>More options</summary>
        <PlainCheckbox place={place} />
      </details>
    </>
  );
}
