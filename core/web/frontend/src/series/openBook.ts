import { api, unwrap } from "../api/client";
import { tryChange } from "../state/toasts";
import { requireFieldsSaved } from "../story/fieldEdits";
import { saveDraft } from "../write/currentChapter";

/** Saves all that is being edited, so that this book can be left or copied. */
export async function saveEverything() {
  await saveDraft();
  await requireFieldsSaved();
}

/** Has the workspace serve another book. This tab loads it at once, and any other at its next poll. */
export const openBook = (folder: string) =>
  tryChange(async () => {
    await saveEverything();
    await unwrap(api.POST("/api/v1/series/open", { body: { folder } }));
    location.replace("/");
    await new Promise(() => {}); // The page is going, and must not read the new book into the old one's state.
  });
