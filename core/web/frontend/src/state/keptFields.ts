import { batch, computed, type Signal, signal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { folder } from "./book";
import { readStored, writeStored } from "./storage";
import { warnIfUnsaved } from "./unsavedWarning";

type Values = Record<string, unknown>;

/** What the browser's storage had no room for. It lasts until the page is closed. */
const unstored = new Map<string, Values>();
warnIfUnsaved(() => unstored.size);

const formKey = (name: string) => `form:${folder.value}:${name}`;

/**
 * Keeps what is typed in a form through Esc, a change of page and a reload, and puts it back when the form next opens.
 *
 * `name` tells the form from all others of the book, as in `lore:ID`. Only the fields that differ from their first
 * values are kept. Call `forget` once they are saved, and `discard` to go back to the first values. Never give it a key
 * or a password.
 */
export function useKeptFields(name: string, fields: Record<string, Signal<unknown>>) {
  const key = formKey(name);
  const kept = useMemo(() => keepFields(key, fields), [key]);
  useLayoutEffect(kept.watch, [kept]);
  return kept;
}

/** Forgets what was kept of a form that is not open. */
export function forgetKeptFields(name: string) {
  unstored.delete(formKey(name));
  writeStored(formKey(name), null);
}

function keepFields(key: string, fields: Record<string, Signal<unknown>>) {
  const read = () => Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.peek()]));
  const fill = (values: Values) =>
    batch(() => {
      for (const [name, field] of Object.entries(fields)) if (name in values) field.value = values[name];
    });
  const first = signal<Values>(read());
  const changes = computed(() => {
    const changed = Object.entries(fields).filter(([name, field]) => field.value !== first.value[name]);
    return changed.length ? Object.fromEntries(changed.map(([name, field]) => [name, field.value])) : null;
  });
  const store = (values: Values | null) => {
    if (writeStored(key, values) || !values) unstored.delete(key);
    else unstored.set(key, values);
  };
  fill(unstored.get(key) ?? readStored<Values>(key) ?? {});
  return {
    isChanged: computed(() => changes.value !== null),
    watch() {
      // The same form in another tab may have written over them since, or forgotten them.
      const storeAgain = () => changes.peek() && store(changes.peek());
      const stop = changes.subscribe(store);
      addEventListener("pagehide", storeAgain);
      return () => {
        stop();
        removeEventListener("pagehide", storeAgain);
        storeAgain();
      };
    },
    /** Returns a function that brings back what was discarded. */
    discard() {
      const typed = changes.value ?? {};
      fill(first.value);
      return () => fill(typed);
    },
    forget() {
      first.value = read();
      store(null);
    },
  };
}
