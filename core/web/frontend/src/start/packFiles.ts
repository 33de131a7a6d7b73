import { requireSize } from "../api/client";

export const IMPORT_MEGABYTES = 200;

/** What the author chose, as one file. Several files, or a folder, are zipped to be sent. */
export interface Upload {
  file: File;
  isFolder: boolean;
  label: string;
}

export async function packFiles(files: File[]): Promise<Upload> {
  const [first] = files;
  if (!first) throw new Error("That folder has no files in it.");
  const folder = first.webkitRelativePath.split("/")[0];
  if (files.length === 1 && !folder) return { file: first, isFolder: false, label: first.name };

  const entries: Record<string, Uint8Array> = Object.create(null);
  const sent = files.filter((file) => {
    // No import reads what is in a hidden folder, and one such as .git can be huge. Only its name is sent.
    const hidden = file.webkitRelativePath.match(/^[^/]+\/(?:[^/]+\/)*?\.[^/]*\//)?.[0];
    if (hidden) entries[hidden] = new Uint8Array();
    return !hidden;
  });
  const label = folder || `${files.length} files`;
  const size = sent.reduce((sum, file) => sum + file.size, 0);
  requireSize(folder || "What you chose", size, IMPORT_MEGABYTES);
  for (const file of sent) {
    const name = file.webkitRelativePath || file.name;
    if (name in entries) throw new Error(`Two of the files are named ${name}. Rename one, or choose their folder.`);
    entries[name] = new Uint8Array(await file.arrayBuffer());
  }
  const { zipSync } = await import("fflate");
  return { file: new File([zipSync(entries, { level: 0 })], `${folder || "Untitled"}.zip`), isFolder: true, label };
}
