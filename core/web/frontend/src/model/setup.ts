import { signal, useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { api, errorMessage, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { Remote } from "../state/remote";

export type Setup = Schemas["ModelSetup"];

/** Counts the changes that were saved, so that what rests on the settings is read again. */
export const savedChanges = signal(0);
let onShow: Remote<Setup> | undefined;
let saving: Promise<unknown> = Promise.resolve();

/** Reads the model settings afresh, since the forms take their first values from them. */
export function useSetup() {
  const setup = useMemo(() => (onShow = new Remote(() => allSaved().then(() => unwrap(api.GET("/api/v1/model"))))), []);
  useEffect(() => void setup.reload(), []);
  return setup;
}

/** Waits for the changes that are on their way to the server. */
export const allSaved = () => saving;

/** Saves a form's changes, each after all that were made before it, and tells how the latest went. */
export function useSaving() {
  const error = useSignal<string | null>(null);
  const isSaved = useSignal(false);
  function save(change: () => Promise<Setup>) {
    isSaved.value = false;
    const done = saving.then(async () => {
      try {
        const setup = await change();
        if (onShow) onShow.data.value = setup;
        error.value = null;
        savedChanges.value++;
      } catch (failure) {
        error.value = errorMessage(failure);
      }
      isSaved.value = !error.value;
      return isSaved.value;
    });
    saving = done;
    return done;
  }
  return { error, isSaved, save };
}
