import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { useRemote } from "../state/remote";
import { findJob, job } from "./job";

export type Places = Schemas["BackupPlaces"];
export type Place = ReturnType<typeof usePlace>;

/** Reads where the book was last backed up, and takes up any job that is under way. */
export function usePlaces() {
  useEffect(() => void findJob().catch(console.warn), []);
  return useRemote(() => unwrap(api.GET("/api/v1/backups")), [job.value?.id, job.value?.is_running]);
}

/** Holds what a form says of a backup: its folder or uploaded file, and its passphrase. */
export function usePlace(firstFolder: string | null) {
  const folder = useSignal(firstFolder ?? "");
  const upload = useSignal<{ id: string; name: string } | null>(null);
  const passphrase = useSignal("");
  const plain = useSignal(false);
  const body = (): Schemas["BackupPlace"] => ({
    folder: upload.value ? null : folder.value.trim() || null,
    upload: upload.value?.id,
    passphrase: passphrase.value || null,
    plain: plain.value,
  });
  return { folder, upload, passphrase, plain, body };
}
