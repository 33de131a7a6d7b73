/** Keeps values in the browser between visits. Storage may be full or switched off, and the workspace works without it. */

export function readStored<T>(key: string): T | null {
  try {
    return JSON.parse(localStorage.getItem(`saga:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** Stores a value, or removes it if it is null. */
export function writeStored(key: string, value: unknown) {
  try {
    if (value === null) localStorage.removeItem(`saga:${key}`);
    else localStorage.setItem(`saga:${key}`, JSON.stringify(value));
  } catch (error) {
    console.warn("The browser would not keep this", error);
  }
}
