import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { folder, refreshBook, trouble } from "../state/book";
import { Button } from "../ui/Button";
import { Form, useAction } from "../ui/Form";
import { counted, formatDateTime } from "../ui/format";
import { Paged } from "../ui/Paged";
import { saveDraft } from "../write/currentChapter";
import { JobOutcome } from "./JobOutcome";
import { runJob } from "./job";
import { SourceFields } from "./PlaceFields";
import { type Places, usePlace } from "./place";

/** Lists a backup's snapshots, and makes a book of one. That never goes over a book that is there. */
export function RestoreForm({ places }: { places: Places }) {
  const place = usePlace(places.last);
  const listed = useSignal<{ of: string; snapshots: Schemas["Listed"][] } | null>(null);
  const work = useAction();
  const source = place.upload.value?.id ?? place.folder.value;

  async function list() {
    listed.value = null;
    const snapshots = await unwrap(api.POST("/api/v1/backups/snapshots", { body: place.body() }));
    listed.value = { of: source, snapshots: snapshots.reverse() };
  }

  const restore = (snapshot: number) => work.run(() => runJob({ kind: "restore", place: place.body(), snapshot }));

  const open = () =>
    work.run(async () => {
      if (!trouble.value) await saveDraft();
      await unwrap(api.POST("/api/v1/backups/open"));
      await refreshBook();
    });

  return (
    <>
      <Form label="Restoring" work={work} onSubmit={list} actions={<Button>Show its snapshots</Button>}>
        <SourceFields place={place} places={places} />
      </Form>
      <JobOutcome kinds={["restore"]}>
        {({ restored }) =>
          restored && (
            <div class="notice success">
              <p>
                The book as it was on {formatDateTime(restored.taken_at)} is restored to {restored.path}, and its{" "}
                {counted(restored.files, "file")} are sound.
                {restored.path !== folder.value &&
                  " This folder is as it was. The Series tab changes between the books in one folder."}
              </p>
              {restored.path !== folder.value && <Button onClick={open}>Open the restored book</Button>}
            </div>
          )
        }
      </JobOutcome>
      {listed.value?.of === source && (
        <Paged items={listed.value.snapshots} size={5}>
          {(shown) => (
            <ul class="snapshots" aria-label="Snapshots">
              {shown.map(({ snapshot, taken_at }) => (
                <li key={`${snapshot} ${taken_at}`}>
                  <span>{formatDateTime(taken_at)}</span>
                  <Button onClick={() => restore(snapshot)}>Restore snapshot {snapshot}</Button>
                </li>
              ))}
            </ul>
          )}
        </Paged>
      )}
    </>
  );
}
