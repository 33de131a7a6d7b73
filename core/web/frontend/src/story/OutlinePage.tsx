import { Fragment } from "preact";
import type { Story } from "../api/types";
import { chapterLink } from "../state/route";
import { chapterWithId, inTurn } from "../structure/arrange";
import { appendChapter } from "../structure/chapterActions";
import { chapterDropZone, dragHandle } from "../structure/dragging";
import { chapterMenu, onChapterKey } from "../structure/menus";
import { RowMenuButton } from "../structure/RowMenu";
import { Button } from "../ui/Button";
import { Paged } from "../ui/Paged";
import { ChapterDirection, StandingDirection } from "./Direction";
import { StoryField } from "./StoryField";
import { StoryPageLayout } from "./StoryPageLayout";

type Entry = Story["chapters"][number];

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
            <Button icon="plus" onClick={() => inTurn(appendChapter)}>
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
  // There is none for an entry that was typed in the outline's file, until that is stored.
  const chapter = chapterWithId(entry.id);
  const isWritten = !!chapter?.version;
  return (
    <article
      class="card outlined"
      aria-label={`Chapter ${number}`}
      data-card={entry.id}
      {...(chapter && chapterDropZone(chapter))}
    >
      <a
        class="numeral"
        href={chapterLink(number)}
        title="Open it, or drag it to another place"
        data-chapter={entry.id}
        onKeyDown={(event) => chapter && onChapterKey(event, chapter)}
        {...(chapter && dragHandle(chapter))}
      >
        {number}
      </a>
      <StoryField
        path={["chapters", index, "title"]}
        label="Title"
        value={entry.title}
        look="title"
        placeholder="Untitled"
      >
        {chapter && (
          <span class="bar">
            {isWritten && <span class="tag">Written</span>}
            <RowMenuButton
              name={`Options for chapter ${number}`}
              groups={() => chapterMenu(chapter)}
              isLocked={chapter.locked}
              onKeyDown={(event) => onChapterKey(event, chapter)}
            />
          </span>
        )}
      </StoryField>
      <StoryField path={["chapters", index, "synopsis"]} label="Synopsis" value={entry.synopsis} look="text" />
      {(!isWritten || entry.notes) && <ChapterDirection entry={entry} number={number} />}
      {(!isWritten || entry.notes_onward) && <StandingDirection entry={entry} number={number} />}
      <StoryField
        path={["chapters", index, "scene_lengths"]}
        label="Scene lengths"
        value={entry.scene_lengths}
        separator=", "
      />
    </article>
  );
}
