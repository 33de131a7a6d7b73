import { signal } from "@preact/signals";
import { messageOf } from "../api/client";
import { isRunning, watchRun } from "../runs/run";
import { refresh, status } from "./book";
import { revision } from "./remote";

const IDLE_MS = 1500;
const STREAMING_MS = 60;

/** Why the server cannot be reached, if it cannot. */
export const outage = signal<string | null>(null);

/** Keep the page in step with the book and the run, for as long as it is open. */
export async function watchServer() {
  // A file that was changed in another editor leaves no trace in the book until it is synced.
  addEventListener("focus", () => revision.value && status.reload());
  for (;;) {
    try {
      await refresh();
      await watchRun();
      outage.value = null;
    } catch (error) {
      outage.value = messageOf(error);
    }
    await pause();
  }
}

/** Short during a run, whose requests wait on the server. Otherwise long, unless a run starts meanwhile. */
function pause() {
  return new Promise<void>((resolve) => {
    const stop = isRunning.subscribe((running) => running && !outage.peek() && setTimeout(end, STREAMING_MS));
    const timer = setTimeout(end, IDLE_MS);
    function end() {
      stop();
      clearTimeout(timer);
      resolve();
    }
  });
}
