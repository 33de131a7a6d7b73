import { signal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { fileMistake } from "../api/client";
import type { Schemas } from "../api/types";
import { revision } from "../state/remote";
import { StoryPageLayout } from "../story/StoryPageLayout";
import { Button } from "../ui/Button";
import { EmptyState, Loaded } from "../ui/Feedback";
import { Checkbox, contains, SearchBox } from "../ui/Form";
import { counted } from "../ui/format";
import { grid } from "./changes";
import { SIGNS, type Sign } from "./marks";
import { SignIcon } from "./SignIcon";
import { focusPanel, isAddingThread, selection } from "./selection";
import { ThreadGrid } from "./ThreadGrid";
import { ThreadPanel } from "./ThreadPanel";

const MORE_ROWS = 60;
/** A book with more chapters than this opens with signs alone, so that more of it is in view. */
const FEW_CHAPTERS = 8;

const query = signal("");
const showsNoticed = signal(true);
const wantsWords = signal<boolean | null>(null);

/** Shows every thread against the chapters, and lets the author plan them there. */
export function ThreadsPage() {
  useEffect(() => void grid.reload(), [revision.value]);
  if (fileMistake(grid.failure.value)) {
    return (
      <StoryPageLayout title="Threads" about="The plan has a mistake in it.">
        {() => <Button onClick={grid.reload}>Show the threads</Button>}
      </StoryPageLayout>
    );
  }
  return <Loaded remote={grid}>{(data) => <Board {...data} />}</Loaded>;
}

function Board({ rows, columns }: Schemas["ThreadGrid"]) {
  const most = useSignal(MORE_ROWS);
  const showsWords = wantsWords.value ?? columns <= FEW_CHAPTERS;
  const found = rows.filter(
    ({ planned, fields }) =>
      (planned || showsNoticed.value) && contains(`${fields.name}\n${fields.truth}`, query.value),
  );
  const shown = found.slice(
    0,
    Math.max(most.value, 1 + found.findIndex(({ fields }) => fields.name === selection.value?.thread)),
  );
  function add() {
    query.value = "";
    isAddingThread.value = true;
    focusPanel();
  }
  return (
    <main class="threads">
      <section class="stage" aria-label="Threads">
        <header>
          <h2>Threads</h2>
          <SearchBox label="Find a thread" value={query} />
          <Button onClick={() => (wantsWords.value = !showsWords)}>
            {showsWords ? "Hide the words" : "Show the words"}
          </Button>
          {rows.some(({ planned }) => !planned) && <Checkbox label="Noticed by the model" value={showsNoticed} />}
          <Button icon="plus" onClick={add}>
            New thread
          </Button>
        </header>
        {found.length ? (
          <ThreadGrid rows={shown} last={columns} showsWords={showsWords} />
        ) : (
          <EmptyState title={rows.length ? "No thread matches" : "No threads yet"}>
            <p>A thread is a secret or a promise: where the book hints at it, and where it tells or keeps it.</p>
          </EmptyState>
        )}
        {found.length > shown.length && (
          <Button kind="quiet" onClick={() => (most.value = shown.length + MORE_ROWS)}>
            Show more ({counted(found.length - shown.length, "thread")} left)
          </Button>
        )}
        <ol class="legend" aria-label="What the signs mean">
          {Object.entries(SIGNS).map(([sign, meaning]) => (
            <li key={sign}>
              <SignIcon sign={sign as Sign} /> {meaning}
            </li>
          ))}
        </ol>
      </section>
      <ThreadPanel rows={rows} last={columns} />
    </main>
  );
}
