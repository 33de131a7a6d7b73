import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { sidebarOpen } from "../state/panels";
import { revision } from "../state/remote";
import { Button } from "../ui/Button";
import { ErrorMessage } from "../ui/Feedback";
import { Checkbox, Field } from "../ui/Form";
import { counted } from "../ui/format";
import { MatchList } from "./MatchList";
import {
  closeFind,
  find,
  matchCase,
  preview,
  query,
  replacement,
  replaceTicked,
  search,
  tickedCount,
  timesOpened,
  wholeWord,
} from "./search";

const SETTLE_MS = 300;

/** Finds text in every chapter as it is typed, and replaces the ticked matches. */
export function FindPanel() {
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    form.current?.querySelector("input")?.focus();
    form.current?.querySelector("input")?.select();
  }, [timesOpened.value]);
  useEffect(() => {
    const timer = setTimeout(search, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [query.value, timesOpened.value]);
  useEffect(() => void (preview.data.peek() && preview.reload()), [revision.value]);
  return (
    <aside
      class="sidebar find"
      aria-label="Find and replace"
      hidden={!sidebarOpen.value}
      onKeyDown={({ key }) => key === "Escape" && closeFind()}
    >
      <header>
        <h2>Find and replace in the book</h2>
        <Button icon="close" label="Close" onClick={closeFind} />
      </header>
      <form ref={form} onKeyDown={({ key, isComposing }) => key === "Enter" && !isComposing && search()}>
        <Field label="Find" value={find} />
        <Field label="Replace with" value={replacement} />
        <div class="options">
          <Checkbox label="Match case" value={matchCase} />
          <Checkbox label="Whole words" value={wholeWord} />
        </div>
      </form>
      {preview.error.value ? <ErrorMessage message={preview.error.value} /> : <MatchList />}
      <ReplaceButton />
    </aside>
  );
}

function ReplaceButton() {
  const shown = preview.data.value;
  if (!shown?.count || preview.error.value) return null;
  const isStale = JSON.stringify(shown.query) !== JSON.stringify(query.value);
  return (
    <footer>
      <Button
        kind={replacement.value ? "primary" : undefined}
        disabled={isStale || !tickedCount.value}
        onClick={replaceTicked}
      >
        {replacement.value ? "Replace" : "Remove"} {counted(tickedCount.value, "match", "matches")}
      </Button>
      <small>History can undo it.</small>
    </footer>
  );
}
