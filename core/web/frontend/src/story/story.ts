import { useEffect } from "preact/hooks";
import { answer, api } from "../api/client";
import type { Story } from "../api/types";
import { pulse, refresh } from "../state/book";
import { Remote, revision } from "../state/remote";
import { attempt, tell } from "../state/toasts";

export type Path = (string | number)[];

const story = new Remote(() => answer(api.GET("/api/v1/story")));
let changes: Promise<unknown> = Promise.resolve();

export function useStory() {
  useEffect(() => void story.reload(), [revision.value, pulse.value?.paused?.at]);
  return story;
}

/** Changes are sent one after another, so each starts from what the last one left. */
export function inTurn(change: () => Promise<void>) {
  const done = changes.then(change);
  changes = done.catch(story.reload);
  return done;
}

export const storySaved = () => changes;

async function send(path: Path, was: unknown, value: unknown) {
  story.data.value = await answer(api.PATCH("/api/v1/story", { body: { path, was, value } }));
  await refresh();
}

/** It is refused if the field no longer holds `was`. */
export const setField = (path: Path, was: unknown, value: unknown) => inTurn(() => send(path, was, value));

type Lists = Pick<Story, "cast" | "chapters" | "scenes">;

/** Change a whole list, as it is once the edits before this one are saved. `told` offers to take the change back. */
export function changeList<K extends keyof Lists>(name: K, change: (list: Lists[K]) => Lists[K], told?: string) {
  return attempt(() =>
    inTurn(async () => {
      const was = story.data.value?.[name];
      if (!was) return;
      await send([name], was, change(was));
      const changed = story.data.value?.[name];
      if (told) tell(told, { action: { label: "Undo", run: () => attempt(() => setField([name], changed, was)) } });
    }),
  );
}
