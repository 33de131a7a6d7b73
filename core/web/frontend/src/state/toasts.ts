import { signal } from "@preact/signals";
import { messageOf } from "../api/client";
import { refresh } from "./book";

interface Toast {
  text: string;
  failed?: boolean;
  action?: { label: string; run: () => unknown };
}

export const toast = signal<Toast | null>(null);
let timer: number | undefined;

/** A failure stays until it is closed. */
export function tell(text: string, details: Omit<Toast, "text"> = {}) {
  toast.value = { text, ...details };
  clearTimeout(timer);
  if (!details.failed) timer = setTimeout(closeToast, details.action ? 9000 : 4000);
}

export function closeToast() {
  toast.value = null;
}

/** Change the book, and show either the book as it then is or why that failed. */
export async function attempt(change: () => Promise<unknown>): Promise<boolean> {
  try {
    await change();
    await refresh();
    return true;
  } catch (error) {
    tell(messageOf(error), { failed: true });
    return false;
  }
}
