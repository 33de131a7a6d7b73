import { signal } from "@preact/signals";
import { BookActions } from "../fixes/BookActions";
import { proposeFix } from "../fixes/proposals";
import { WaitingProposals } from "../fixes/WaitingProposals";
import { ReadingOffer } from "../reading/ReadingOffer";
import { isRunning } from "../runs/run";
import { chapters, findings } from "../state/book";
import { link } from "../state/route";
import { Button } from "../ui/Button";
import { Loaded } from "../ui/Feedback";
import { chapterNumber } from "../write/currentChapter";
import { EditConflicts } from "./EditConflicts";
import { dismissedGroups, findingsIn, groupsOfEdits, inChapter, otherGroups } from "./groups";
import { OtherFindings } from "./OtherFindings";

const wholeBook = signal(false);

/** Shows the findings of the open chapter or the whole book, in the sidebar. */
export function FindingsPanel() {
  const number = chapterNumber.value;
  const here = inChapter(otherGroups.value, number);
  const dismissed = findingsIn(dismissedGroups.value).length;
  return (
    <div class="panel">
      <ReadingOffer />
      <WaitingProposals />
      <BookActions>
        <a href={link("findings")}>Side by side</a>
      </BookActions>
      <Loaded remote={findings}>
        {() => (
          <>
            <EditConflicts />
            {groupsOfEdits.value.length > 0 && <h3>Other findings</h3>}
            <div class="switch">
              <Button pressed={!wholeBook.value} onClick={() => (wholeBook.value = false)}>
                This chapter <small>{findingsIn(here).length}</small>
              </Button>
              <Button pressed={wholeBook.value} onClick={() => (wholeBook.value = true)}>
                Whole book <small>{findingsIn(otherGroups.value).length}</small>
              </Button>
            </div>
            <OtherFindings
              groups={wholeBook.value ? otherGroups.value : here}
              of={chapters.value.filter((chapter) => wholeBook.value || chapter.number === number)}
            />
            {!wholeBook.value && findingsIn(here).some(({ of_phrase }) => of_phrase) && (
              <Button disabled={isRunning.value} onClick={() => proposeFix({ phrases_of: number })}>
                Reword this chapter’s worn phrases
              </Button>
            )}
            {dismissed > 0 && (
              <a class="more" href={link("findings", "dismissed")}>
                Dismissed ({dismissed})
              </a>
            )}
          </>
        )}
      </Loaded>
    </div>
  );
}
