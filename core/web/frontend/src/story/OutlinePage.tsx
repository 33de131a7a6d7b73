import { Fragment } from "preact";
import type { Story } from "../api/types";
import { chapters } from "../state/book";
import { chapterLink } from "../state/route";
import { Button } from "../ui/Button";
import { Paged } from "../ui/Paged";
import { StoryField } from "./StoryField";
import { StoryPageLayout } from "./StoryPageLayout";
import { changeList } from "./story";

type Entry = Story["chapters"][number];

const add = (id: number) =>
  changeList("chapters", (list) => [
    ...list,
    { ...(list.at(-1) as Entry), id, title: "", synopsis: "", notes: [], notes_onward: [] },
  ]);

/** Swaps a chapter with the next, and each takes the other's act. */
const swap = (index: number) =>
  changeList("chapters", (list) => {
    const [first, second] = list.slice(index, index + 2) as [Entry, Entry];
    return list.toSpliced(index, 2, { ...second, act: first.act }, { ...first, act: second.act });
  });

const isUnwritten = (index: number) => chapters.value[index]?.version === null;

/** Edits the acts and chapters of the outline. */
export function OutlinePage() {
  return (
    <StoryPageLayout
      title="Outline"
      about="Each chapter is written from its synopsis. Edit anything: planning fills only what is blank."
    >
      {(story) => (
        <>
          <Paged items={story.chapters} size={100}>
            {(shown) =>
              shown.map((entry, index) => (
                <Fragment key={entry.id}>
                  {entry.act !== shown[index - 1]?.act && <Act story={story} number={entry.act ?? 1} />}
                  <Chapter entry={entry} index={index} />
                </Fragment>
              ))
            }
          </Paged>
          <p class="more">
            <Button icon="plus" onClick={() => add(story.next_chapter_id)}>
              Add a chapter
            </Button>
          </p>
        </>
      )}
    </StoryPageLayout>
  );
}

function Act({ story, number }: { story: Story; number: number }) {
  const act = story.acts[number - 1];
  return (
    <section class="act">
      <p class="eyebrow">Act {number}</p>
      <StoryField
        path={["acts", number - 1, "title"]}
        label={`Title of act ${number}`}
        value={act?.title}
        look="title"
        placeholder="Untitled"
      />
      <StoryField
        path={["acts", number - 1, "summary"]}
        label={`Summary of act ${number}`}
        value={act?.summary}
        look="text"
      />
    </section>
  );
}

function Chapter({ entry, index }: { entry: Entry; index: number }) {
  const number = index + 1;
  const remove = () => changeList("chapters", (list) => list.toSpliced(index, 1), `Removed chapter ${number}.`);
  return (
    <article class="card outlined" aria-label={`Chapter ${number}`}>
      <a class="numeral" href={chapterLink(number)} title="Open it">
        {number}
      </a>
      <StoryField
        path={["chapters", index, "title"]}
        label="Title"
        value={entry.title}
        look="title"
        placeholder="Untitled"
      >
        {isUnwritten(index) ? (
          <span class="bar">
            <Button icon="up" label="Move up" disabled={!isUnwritten(index - 1)} onClick={() => swap(index - 1)} />
            <Button icon="down" label="Move down" disabled={!isUnwritten(index + 1)} onClick={() => swap(index)} />
            <Button
              icon="close"
              label={`Remove chapter ${number}`}
              disabled={chapters.value.length < 2}
              onClick={remove}
            />
          </span>
        ) : (
          <span class="tag">Written</span>
        )}
      </StoryField>
      <StoryField path={["chapters", index, "synopsis"]} label="Synopsis" value={entry.synopsis} look="text" />
      {(isUnwritten(index) || entry.notes) && (
        <StoryField
          path={["chapters", index, "notes"]}
          label="Direction"
          value={entry.notes}
          separator={"\n"}
          placeholder="Notes for the model, one to a line"
        />
      )}
      <StoryField
        path={["chapters", index, "scene_lengths"]}
        label="Scene lengths"
        value={entry.scene_lengths}
        separator=", "
      />
    </article>
  );
}
