import { useLayoutEffect, useRef } from "preact/hooks";
import { BookActions } from "../fixes/BookActions";
import { WaitingProposals } from "../fixes/WaitingProposals";
import { ReadingOffer } from "../reading/ReadingOffer";
import { chapters, findings } from "../state/book";
import { link, navigate, route } from "../state/route";
import { EmptyState, Loaded } from "../ui/Feedback";
import { Tabs } from "../ui/Tabs";
import { EditConflicts } from "./EditConflicts";
import { FindingList } from "./FindingList";
import { dismissedGroups, findingsIn, otherGroups } from "./groups";
import { allFindings } from "./locations";
import { OtherFindings } from "./OtherFindings";

/** So that the author comes back from a passage to where they were in the list. */
let scrolledTo = 0;

/** Shows the whole book's findings with their passages side by side, and those that were dismissed. */
export function FindingsPage() {
  const page = useRef<HTMLElement>(null);
  useLayoutEffect(() => page.current?.scrollTo(0, scrolledTo), []);
  const tab = route.value.parts[0] === "dismissed" ? "dismissed" : "open";
  const tabs = [
    { id: "open", label: "Open", count: allFindings.value.length },
    { id: "dismissed", label: "Dismissed", count: findingsIn(dismissedGroups.value).length },
  ];
  return (
    <main class="scrolling" ref={page} onScroll={({ currentTarget }) => (scrolledTo = currentTarget.scrollTop)}>
      <div class="findings-page">
        <header>
          <h2>Findings</h2>
          <Tabs label="Findings" tabs={tabs} current={tab} onChoose={(id) => navigate(link("findings", id))} />
          <BookActions />
        </header>
        <div role="tabpanel" aria-label={tab === "open" ? "Open findings" : "Dismissed findings"}>
          <Loaded remote={findings}>{() => (tab === "open" ? <OpenFindings /> : <DismissedFindings />)}</Loaded>
        </div>
      </div>
    </main>
  );
}

function OpenFindings() {
  return (
    <>
      <ReadingOffer />
      <WaitingProposals />
      <EditConflicts />
      <OtherFindings groups={otherGroups.value} of={chapters.value} />
    </>
  );
}

function DismissedFindings() {
  if (dismissedGroups.value.length) return <FindingList groups={dismissedGroups.value} isDismissed />;
  return (
    <EmptyState title="Nothing is dismissed">
      <p>A finding that you dismiss is listed here for as long as its passages are in the book.</p>
    </EmptyState>
  );
}
