/**
 * Keeps unsaved chapters in the browser. Each editor writes under a key of its own, and holds a Web Lock of that name,
 * which the browser lets go even in a crash. A text whose lock is free is an orphan, which any tab may take up.
 */
import { signal } from "@preact/signals";
import type { OpenChapter } from "../api/types";
import { folder } from "../state/book";
import { readStored, storedKeys, writeStored } from "../state/storage";
import { warnIfUnsaved } from "../state/unsavedWarning";

export interface UnsavedText {
  /** The chapter's id. */
  id: number;
  text: string;
  /** The text that it was made from. */
  base: string;
  /** The text of a save whose answer has not come. */
  sent?: string;
  typedAt?: number;
}

export interface Orphan extends UnsavedText {
  key: string;
  /** Over plain HTTP from another computer, a browser has no locks, so its tab may not be closed. */
  mayBeOpen: boolean;
}

/** This book's orphans: first those that this tab left, and then the latest. */
export const orphans = signal<Orphan[]>([]);

const locks: LockManager | undefined = navigator.locks;
const held = new Set<string>();
const watched = new Set<string>();
/** Orphans that the browser's storage had no room for. */
const unstored = new Map<string, UnsavedText>();
const LEFT_BY_THIS_TAB = "saga:left";
const leftByThisTab = new Set(takeKeysFromBeforeReload());

const prefix = () => `unsaved:${folder.peek()}\n`;

/** One editor's place in the browser's storage. */
export class TextSlot {
  private readonly key = prefix() + crypto.getRandomValues(new Uint32Array(3)).join("-");
  private unlock = () => {};
  private readonly released = new Promise<void>((resolve) => (this.unlock = resolve));
  private readonly lock = locks?.request(this.key, () => this.released);

  constructor() {
    held.add(this.key);
  }

  /** Stores the text, or with null removes it. Returns whether the browser did so. */
  write(unsaved: UnsavedText | null) {
    return writeStored(this.key, unsaved);
  }

  /** Gives up the place. Any text that is still unsaved becomes an orphan. */
  async release(unsaved: UnsavedText | null) {
    if (!this.write(unsaved) && unsaved) unstored.set(this.key, unsaved);
    held.delete(this.key);
    leftByThisTab.add(this.key);
    this.unlock();
    await this.lock;
    await findOrphans();
  }
}

export async function findOrphans() {
  // Only keys from before the query count, so that the text of a tab that has just opened is not taken for an orphan.
  const keys = new Set([...storedKeys(prefix()), ...storedKeys(`draft:${folder.peek()}:`), ...unstored.keys()]);
  const { held: taken = [], pending = [] } = (await locks?.query()) ?? {};
  const inUse = new Set([...taken, ...pending].filter(({ mode }) => mode === "exclusive").map(({ name }) => name));
  const isInUse = (key: string) => held.has(key) || (inUse.has(key) && !leftByThisTab.has(key));
  for (const key of keys) if (isInUse(key) && !held.has(key)) watchForClosing(key);
  const isOwn = ({ key }: Orphan) => Number(leftByThisTab.has(key));
  const found = [...keys].flatMap((key) => (isInUse(key) ? [] : (readOrphan(key) ?? [])));
  orphans.value = found.sort((a, b) => isOwn(b) - isOwn(a) || (b.typedAt ?? 0) - (a.typedAt ?? 0));
}

export function forgetOrphan({ key }: Orphan) {
  writeStored(key, null);
  unstored.delete(key);
  orphans.value = orphans.value.filter((orphan) => orphan.key !== key);
}

/** Undoes `forgetOrphan`. */
export const keepOrphan = ({ id, text, base, sent, typedAt }: Orphan) =>
  new TextSlot().release({ id, text, base, sent, typedAt });

function readOrphan(key: string): Orphan | null {
  const stored = unstored.get(key) ?? readStored<UnsavedText | { text: string; saved: OpenChapter }>(key);
  if (typeof stored?.text !== "string") return null;
  // The last release kept one text for each chapter, under `draft:`.
  const unsaved = "saved" in stored ? { id: stored.saved.id, text: stored.text, base: stored.saved.text } : stored;
  return { ...unsaved, key, mayBeOpen: !locks && !leftByThisTab.has(key) };
}

function watchForClosing(key: string) {
  if (watched.has(key)) return;
  watched.add(key);
  locks?.request(key, { mode: "shared" }, () => setTimeout(findOrphans));
}

function takeKeysFromBeforeReload(): string[] {
  try {
    const keys = JSON.parse(sessionStorage.getItem(LEFT_BY_THIS_TAB) ?? "[]");
    sessionStorage.removeItem(LEFT_BY_THIS_TAB); // Or a duplicate of this tab would take them for its own.
    return keys;
  } catch {
    return [];
  }
}

addEventListener("pagehide", () => {
  try {
    sessionStorage.setItem(LEFT_BY_THIS_TAB, JSON.stringify([...held]));
  } catch {
    // The locks tell as much, a moment later.
  }
});
addEventListener("storage", findOrphans);
warnIfUnsaved(() => unstored.size);
