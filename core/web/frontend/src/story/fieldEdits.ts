import { signal } from "@preact/signals";
import { errorMessage, fileMistake, isConflict } from "../api/client";
import { folder, pulse } from "../state/book";
import { readStored, storedKeys, writeStored } from "../state/storage";
import { showToast } from "../state/toasts";
import { capitalised } from "../ui/format";
import { enqueueChange, type Path, sendChange, story } from "./story";

/** What was typed in a story field and is not saved yet. */
interface FieldEdit {
  text: string;
  /** What the field held when the typing began. */
  was: unknown;
  /** The field's name, and the address of its page. */
  label: string;
  link: string;
  problem?: string;
  isConflict?: boolean;
}

/** The edits by their field's key. The browser keeps them too, so they outlast the field, its page and the tab. */
export const fieldEdits = signal<Record<string, FieldEdit>>({});
/** The keys of the fields that are on show. */
export const shownFields = new Set<string>();

const storageKey = (key: string) => `field:${folder.value}:${key}`;

type Item = { id?: unknown; name?: string };
const itemsOf = (list: unknown) => {
  const items = (story.data.peek() as Record<string, unknown> | undefined)?.[String(list)];
  return Array.isArray(items) ? (items as Item[]) : [];
};

/** Names an item by what stays when its list is reordered. */
const identity = (list: unknown, item: Item | undefined, index: number) =>
  list === "scenes" ? `${pulse.peek()?.paused?.file}#${index}` : (item?.id ?? item?.name ?? index);

/** Makes a field's key, which follows its chapter or character to wherever that moves. */
export function fieldKey([list, index, ...rest]: Path) {
  const item = typeof index === "number" ? { item: identity(list, itemsOf(list)[index], index) } : index;
  return JSON.stringify([list, item, ...rest]);
}

function presentPath(key: string): Path {
  const [list, step, ...rest] = JSON.parse(key);
  if (typeof step !== "object") return [list, step, ...rest];
  const index = itemsOf(list).findIndex((item, at) => identity(list, item, at) === step.item);
  if (index < 0) throw new Error("What it belonged to has been removed or renamed.");
  return [list, index, ...rest];
}

const valueAt = (path: Path) =>
  path.reduce<unknown>((held, step) => (held as Record<string, unknown> | undefined)?.[step], story.data.peek()) ??
  null;

/** Notes what is typed in a field, or with null that nothing is. */
export function setEdit(key: string, edit: FieldEdit | null) {
  const { [key]: former, ...others } = fieldEdits.peek();
  fieldEdits.value = edit ? { ...others, [key]: edit } : others;
  // Another tab may have stored a text of its own since.
  if (edit || readStored<FieldEdit>(storageKey(key))?.text === former?.text) writeStored(storageKey(key), edit);
}

/** Notes that a field has come on show, or gone. */
export function markShown(key: string, isShown: boolean) {
  shownFields[isShown ? "add" : "delete"](key);
  if (key in fieldEdits.peek()) fieldEdits.value = { ...fieldEdits.peek() };
}

/** Saves a field's edit, if it has one. With `overwrite`, whatever the field holds now is replaced. */
export function saveEdit(key: string, overwrite = false) {
  return enqueueChange(async () => {
    const edit = fieldEdits.peek()[key];
    if (!edit) return;
    try {
      const path = presentPath(key);
      await sendChange(path, overwrite ? valueAt(path) : edit.was, edit.text);
      const now = fieldEdits.peek()[key];
      setEdit(key, now && now.text !== edit.text ? { ...now, was: valueAt(path), problem: undefined } : null);
    } catch (error) {
      await story.reload();
      const now = fieldEdits.peek()[key];
      if (now) setEdit(key, { ...now, problem: describeRefusal(error), isConflict: isConflict(error) });
    }
  });
}

/** Says why a value was refused, without the file and line, which the author does not see here. */
function describeRefusal(error: unknown) {
  const problem = fileMistake(error)?.problem;
  return problem ? `${capitalised(problem)}.` : errorMessage(error);
}

/** Drops an edit, and offers to bring it back. */
export function discardEdit(key: string) {
  const edit = fieldEdits.peek()[key] ?? null;
  setEdit(key, null);
  showToast("What you typed is discarded.", { action: { label: "Undo", run: () => setEdit(key, edit) } });
}

/** Saves every edit, and throws if one is refused: the model would otherwise go on without it. */
export async function requireFieldsSaved() {
  await Promise.all(Object.keys(fieldEdits.peek()).map((key) => saveEdit(key)));
  const refused = Object.values(fieldEdits.peek()).find(({ problem }) => problem);
  if (!refused) return;
  requestAnimationFrame(() => {
    const field = document.querySelector<HTMLElement>(".story-field [aria-invalid=true]");
    field?.focus();
    field?.scrollIntoView({ block: "center" });
  });
  throw new Error(`“${refused.label}” is not saved, so nothing was done. Correct it or discard it first.`);
}

/** Takes up what was left unsaved when the page was last closed, and saves it. */
export async function restoreEdits() {
  const keys = storedKeys(storageKey("")).map((key) => key.slice(storageKey("").length));
  if (!keys.length) return;
  for (const key of keys) setEdit(key, readStored(storageKey(key)));
  await story.reload();
  for (const key of keys) saveEdit(key);
}
