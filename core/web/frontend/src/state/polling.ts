import { signal } from "@preact/signals";
import { errorMessage } from "../api/client";
import { isRunning, watchRun } from "../runs/run";
import { refreshBook, status } from "./book";
import { revision } from "./remote";

const IDLE_MS = 1500;
const STREAMING_MS = 60;

/** Why the server cannot be reached, if it cannot. */
export const connectionError = signal<string | null>(null);

/** Keep the page in step with the book and the run, for as long as it is open. */
export async function pollServer() {
  // A file that was changed in another editor leaves no trace in the book until it is synced.
  addEventListener("focus", () => revision.value && status.reload());
  for (;;) {
    try {
      await refreshBook();
      await watchRun();
      connectionError.value = null;
    } catch (error) {
      connectionError.value = errorMessage(error);
    }
    await pause();
  }
}

/** Waits between polls: briefly during a run, whose requests wait on the server, and otherwise until one starts. */
function pause() {
  return new Promise<void>((resolve) => {
    const stop = isRunning.subscribe((running) => running && !connectionError.peek() && setTimeout(end, STREAMING_MS));
    const timer = setTimeout(end, IDLE_MS);
    function end() {
      stop();
      clearTimeout(timer);
      resolve();
    }
  });
}
