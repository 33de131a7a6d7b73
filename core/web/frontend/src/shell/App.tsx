import { useSignalEffect } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { RecoveryPage } from "../backups/RecoveryPage";
import { BookNotices } from "../book/BookNotices";
import { BookPage } from "../book/BookPage";
import { ConflictsNotice } from "../conflicts/ConflictsNotice";
import { ExportDialog } from "../export/ExportDialog";
import { FindingsPage } from "../findings/FindingsPage";
import { FixAllDialog } from "../fixes/FixAllDialog";
import { PlanDialog } from "../fixes/PlanDialog";
import { ProposalDialog } from "../fixes/ProposalDialog";
import { RetconDialog } from "../fixes/RetconDialog";
import { GraphPage } from "../graph/GraphPage";
import { HistoryDialog } from "../history/HistoryDialog";
import { ModelPage } from "../model/ModelPage";
import { AutomaticDialog } from "../reading/AutomaticDialog";
import { ContinuityDialog } from "../reading/ContinuityDialog";
import { ReviewDialog } from "../review/ReviewDialog";
import { RunBar } from "../runs/RunBar";
import { WriteDialog } from "../runs/WriteDialog";
import { SavingNotices } from "../saving/SavingNotices";
import { StartPage } from "../start/StartPage";
import { status, trouble } from "../state/book";
import { dialog } from "../state/panels";
import { connectionError } from "../state/polling";
import { revision } from "../state/remote";
import { route } from "../state/route";
import { BiblePage } from "../story/BiblePage";
import { OutlinePage } from "../story/OutlinePage";
import { UnsavedFields } from "../story/UnsavedFields";
import { StructureDialog } from "../structure/dialogs";
import { RowMenu } from "../structure/RowMenu";
import { ThreadsPage } from "../threads/ThreadsPage";
import { TimelinePage } from "../timeline/TimelinePage";
import { ErrorMessage, Loading } from "../ui/Feedback";
import { Toasts } from "../ui/Toasts";
import { WorldPage } from "../world/WorldPage";
import { WritePage } from "../write/WritePage";
import { ShortcutsDialog, useShortcuts } from "./shortcuts";
import { TopBar } from "./TopBar";

const PAGES: Record<string, FunctionComponent> = {
  outline: OutlinePage,
  bible: BiblePage,
  cast: WorldPage,
  threads: ThreadsPage,
  timeline: TimelinePage,
  graph: GraphPage,
  findings: FindingsPage,
  model: ModelPage,
  book: BookPage,
};
const DIALOGS = {
  review: ReviewDialog,
  history: HistoryDialog,
  write: WriteDialog,
  export: ExportDialog,
  keys: ShortcutsDialog,
  read: ContinuityDialog,
  automatic: AutomaticDialog,
  fix: FixAllDialog,
  retcon: RetconDialog,
  proposal: ProposalDialog,
  plan: PlanDialog,
};

/** Shows the workspace, the start page if the folder has no book, or the means to repair one that does not open. */
export function App() {
  return (
    <>
      {connectionError.value && <ErrorMessage message={connectionError.value} />}
      <BookNotices />
      <Content />
      <Toasts />
    </>
  );
}

function Content() {
  if (status.data.value && revision.value) return <Workspace />;
  const cause = trouble.value ?? (connectionError.value ? null : status.error.value);
  if (cause) return <RecoveryPage cause={cause} />;
  if (revision.value === null) return <StartPage />;
  return connectionError.value ? null : <Loading />;
}

function Workspace() {
  useShortcuts();
  useSignalEffect(() => {
    document.title = `${status.data.value?.title || "Untitled"} · SAGA`;
  });
  const Page = Object.hasOwn(PAGES, route.value.page) ? (PAGES[route.value.page] as FunctionComponent) : WritePage;
  const OpenDialog = dialog.value && DIALOGS[dialog.value];
  return (
    <>
      <TopBar />
      <RunBar />
      <ConflictsNotice />
      <UnsavedFields />
      <SavingNotices />
      <Page />
      {OpenDialog && <OpenDialog />}
      <StructureDialog />
      <RowMenu />
    </>
  );
}
