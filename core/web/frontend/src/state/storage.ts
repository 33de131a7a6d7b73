/** Keeps values in the browser between visits. Storage may be full or switched off, and the workspace works without it. */

export function readStored<T>(key: string): T | null {
  try {
    return JSON.parse(localStorage.getItem(`saga:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** Stores a value, or removes it if it is null. Returns whether the browser did so. */
export function writeStored(key: string, value: unknown) {
  try {
    if (value === null) localStorage.removeItem(`saga:${key}`);
    else localStorage.setItem(`saga:${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** Lists the stored keys that start with `prefix`. */
export function storedKeys(prefix: string) {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(`saga:${prefix}`) ? key.slice(5) : []));
  } catch {
    return [];
  }
}
