import { useEffect } from "preact/hooks";
import { api, unwrap } from "../api/client";
import type { Story } from "../api/types";
import { pulse, refreshBook } from "../state/book";
import { Remote, revision } from "../state/remote";
import { tryChange } from "../state/toasts";

export type Path = (string | number)[];

export const story = new Remote(() => unwrap(api.GET("/api/v1/story")));
let changes: Promise<unknown> = Promise.resolve();

/** Gives the story, and reads it again when the book changes. */
export function useStory() {
  useEffect(() => void story.reload(), [revision.value, pulse.value?.paused?.at]);
  return story;
}

/** Sends a change after those before it, so each starts from what the last one left. */
export function enqueueChange(change: () => Promise<void>) {
  const done = changes.then(change);
  changes = done.catch(story.reload);
  return done;
}

export const storySaved = () => changes;

/** Sends one change. Call it only inside `enqueueChange`. */
export async function sendChange(path: Path, was: unknown, value: unknown) {
  story.data.value = await unwrap(api.PATCH("/api/v1/story", { body: { path, was, value } }));
  await refreshBook();
}

/** Saves one field. It is refused if the field no longer holds `was`. */
export const setField = (path: Path, was: unknown, value: unknown) => enqueueChange(() => sendChange(path, was, value));

/** Changes the list of scene cards, as it is once the edits before this one are saved. */
export function changeCards(change: (cards: Story["scenes"]) => Story["scenes"]) {
  return tryChange(() =>
    enqueueChange(async () => {
      const was = story.data.value?.scenes;
      if (was) await sendChange(["scenes"], was, change(was));
    }),
  );
}
