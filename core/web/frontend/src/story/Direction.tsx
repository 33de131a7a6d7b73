import { api, unwrap } from "../api/client";
import type { Story } from "../api/types";
import { useRemote } from "../state/remote";
import { StoryField } from "./StoryField";

interface Props {
  entry: Story["chapters"][number];
  number: number;
}

/** Edits the notes that the model is given for one chapter. */
export function ChapterDirection({ entry, number }: Props) {
  return (
    <StoryField
      path={["chapters", number - 1, "notes"]}
      label="Direction"
      value={entry.notes}
      separator={"\n"}
      placeholder="Notes for the model, one to a line"
    />
  );
}

/** Edits the notes that the model is given from a chapter onward. */
export function StandingDirection({ entry, number }: Props) {
  return (
    <StoryField
      path={["chapters", number - 1, "notes_onward"]}
      label="From here on"
      value={entry.notes_onward}
      separator={"\n"}
      placeholder="Notes for this chapter and all after it"
    />
  );
}

/** Edits both kinds of notes, and shows those that stand from earlier ones. */
export function Direction({ entry, number }: Props) {
  const params = { path: { number } };
  const notes = useRemote(() => unwrap(api.GET("/api/v1/story/notes/{number}", { params })), [number]).data.value;
  return (
    <div class="card direction">
      <ChapterDirection entry={entry} number={number} />
      <StandingDirection entry={entry} number={number} />
      {notes?.map(
        ({ chapter, text }, index) =>
          chapter < number && (
            <p key={index} class="muted">
              Since chapter {chapter}: {text}
            </p>
          ),
      )}
    </div>
  );
}
