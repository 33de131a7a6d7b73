import { api, unwrap } from "../api/client";
import type { OpenChapter } from "../api/types";
import { Editor } from "../editor/Editor";
import { EmphasisButtons } from "../editor/EmphasisButtons";
import { openFind } from "../find/search";
import { NameButton } from "../names/NameButton";
import { CheckEditsButton } from "../reading/ReadingOffer";
import { isRunning } from "../runs/run";
import { unit } from "../state/book";
import { listOpen, sidebarOpen, toggleList, toggleSidebar } from "../state/panels";
import { chapterLink, navigate, route } from "../state/route";
import { tryChange } from "../state/toasts";
import { Button } from "../ui/Button";
import { ErrorMessage, Loading, Meter } from "../ui/Feedback";
import { formatNumber, MOD } from "../ui/format";
import { Tabs } from "../ui/Tabs";
import { ContextView } from "./ContextView";
import { chapterLoader, chapterNumber, draft, rewriteMode } from "./currentChapter";
import type { Draft } from "./draft";
import { RewriteDialog } from "./RewriteDialog";
import { UnwrittenChapter } from "./UnwrittenChapter";
import { Versions } from "./Versions";

const TABS = [
  { id: "text", label: "Text" },
  { id: "versions", label: "Versions" },
  { id: "context", label: "Context" },
];

/** Shows the open chapter in the middle of the page, as its text, its versions or its context. */
export function ChapterPane() {
  const [open, number] = [draft.value, chapterNumber.value];
  const tab = TABS.find(({ id }) => id === route.value.tab)?.id ?? "text";
  const failure = chapterLoader.error.value;
  const isBehind = open?.saved.value.number !== number;
  return (
    <main class="chapter-pane">
      <header>
        <Button icon="list" label="Chapters" pressed={listOpen.value} onClick={toggleList} />
        <Tabs label="Chapter" tabs={TABS} current={tab} onChoose={(id) => navigate(chapterLink(number, id))} />
        {open && !isBehind && tab === "text" && <RewriteButtons draft={open} />}
        <Button icon="search" label={`Find and replace in the book (${MOD} Shift F)`} onClick={openFind} />
        <Button icon="sidebar" label="Sidebar" pressed={sidebarOpen.value} onClick={toggleSidebar} />
      </header>
      {failure && <ErrorMessage message={failure} retry={chapterLoader.reload} />}
      {!open && !failure && <Loading />}
      {open && !(isBehind && failure) && <Chapter key={open.saved.value.id} draft={open} tab={tab} />}
    </main>
  );
}

function Chapter({ draft, tab }: { draft: Draft; tab: string }) {
  const hasText = draft.saved.value.version !== null || draft.text.value !== "" || draft.isTouched.value;
  return (
    <>
      {hasText ? (
        <Editor draft={draft} hidden={tab !== "text"} />
      ) : (
        tab === "text" && <UnwrittenChapter draft={draft} />
      )}
      {tab === "versions" && <Versions draft={draft} />}
      {tab === "context" && <ContextView draft={draft} />}
      {hasText && tab === "text" && <StatusLine draft={draft} />}
      {rewriteMode.value && <RewriteDialog draft={draft} continues={rewriteMode.value === "continue"} />}
    </>
  );
}

function RewriteButtons({ draft }: { draft: Draft }) {
  const { from, to } = draft.selection.value;
  const isBarred = isRunning.value || draft.saved.value.locked;
  if (!draft.scenes.value.length) return null;
  return (
    <div class="tools">
      <Button kind="quiet" label={`${MOD} E`} disabled={isBarred} onClick={() => (rewriteMode.value = "rewrite")}>
        Rewrite<span class="roomy">{from === to ? " scene" : " selection"}</span>
      </Button>
      <Button kind="quiet" label={`${MOD} Enter`} disabled={isBarred} onClick={() => (rewriteMode.value = "continue")}>
        Continue
      </Button>
    </div>
  );
}

function StatusLine({ draft }: { draft: Draft }) {
  const { target_length: target, version } = draft.saved.value;
  return (
    <footer>
      <div class="tools">
        <EmphasisButtons />
      </div>
      <Meter part={draft.length.value} whole={target} />
      <span class="length">
        {formatNumber(draft.length.value)} of {formatNumber(target)} {unit.value}
      </span>
      <NameButton />
      {draft.isDirty.value ? (
        <Button kind="primary" label={`${MOD} S`} disabled={draft.saving.value} onClick={() => draft.save()}>
          {draft.saving.value ? "Saving…" : "Save"}
        </Button>
      ) : (
        <>
          <CheckEditsButton />
          <span>
            {version === null ? (
              "Not synced"
            ) : (
              <>
                Saved<span class="roomy"> · version {version}</span>
              </>
            )}
          </span>
        </>
      )}
      <LockButton chapter={draft.saved.value} />
    </footer>
  );
}

function LockButton({ chapter: { number, locked, version } }: { chapter: OpenChapter }) {
  const lock = { params: { path: { number } }, body: { locked: !locked } };
  return (
    <Button
      icon={locked ? "locked" : "unlocked"}
      label="Lock it, so that no model changes it"
      pressed={locked}
      disabled={version === null}
      onClick={() => tryChange(() => unwrap(api.PUT("/api/v1/manuscript/chapters/{number}/lock", lock)))}
    />
  );
}
