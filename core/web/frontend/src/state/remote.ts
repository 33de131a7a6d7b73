import { computed, signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { errorMessage } from "../api/client";

/** Changes whenever the book does, whoever changed it. Null in an empty folder, and undefined until that is known. */
export const revision = signal<number | null | undefined>(undefined);

/** Holds data that is read from the server. What it had stays on show while it is read again. */
export class Remote<T> {
  readonly data = signal<T | undefined>(undefined);
  /** What the latest reading threw, if it failed. */
  readonly failure = signal<unknown>(null);
  readonly error = computed(() => (this.failure.value ? errorMessage(this.failure.value) : null));
  readonly busy = signal(false);
  private reading: Promise<void> | null = null;
  private outdated = false;

  constructor(public read: () => Promise<T>) {}

  /**
   * Reads the data again. However often this is called, one request is in flight, and the last one starts after the
   * last call.
   */
  reload = (): Promise<void> => {
    this.outdated = true;
    this.reading ??= this.readUntilCurrent();
    return this.reading;
  };

  private async readUntilCurrent() {
    this.busy.value = true;
    while (this.outdated) {
      this.outdated = false;
      try {
        this.data.value = await this.read();
        this.failure.value = null;
      } catch (error) {
        this.failure.value = error;
      }
    }
    this.busy.value = false;
    this.reading = null;
  }
}

/** Reads data when the component appears, and again when `inputs` or the book change. */
export function useRemote<T>(read: () => Promise<T>, inputs: unknown[] = []): Remote<T> {
  const remote = useMemo(() => new Remote(read), []);
  remote.read = read;
  useEffect(() => void remote.reload(), [revision.value, ...inputs]);
  return remote;
}
