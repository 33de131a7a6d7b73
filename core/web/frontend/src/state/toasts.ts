import { signal } from "@preact/signals";
import { errorMessage } from "../api/client";
import { refreshBook } from "./book";

interface Toast {
  text: string;
  failed?: boolean;
  action?: { label: string; run: () => unknown };
}

export const toast = signal<Toast | null>(null);
let timer: number | undefined;

/** Shows a short message. A failure stays until it is closed. */
export function showToast(text: string, details: Omit<Toast, "text"> = {}) {
  toast.value = { text, ...details };
  clearTimeout(timer);
  if (!details.failed) timer = setTimeout(closeToast, details.action ? 9000 : 4000);
}

export function closeToast() {
  toast.value = null;
}

/** Makes a change to the book, then refreshes the page or shows why it failed. Returns whether it worked. */
export async function tryChange(change: () => Promise<unknown>): Promise<boolean> {
  try {
    await change();
    await refreshBook();
    return true;
  } catch (error) {
    showToast(errorMessage(error), { failed: true });
    return false;
  }
}
