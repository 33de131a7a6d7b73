import { useSignalEffect } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { BookPage } from "../book/BookPage";
import { ContinuityDialog } from "../findings/ContinuityDialog";
import { MendDialog } from "../findings/MendDialog";
import { PlanDialog } from "../findings/PlanDialog";
import { GraphPage } from "../graph/GraphPage";
import { HistoryDialog } from "../history/HistoryDialog";
import { ExportDialog } from "../pages/ExportDialog";
import { ModelPage } from "../pages/ModelPage";
import { ReviewDialog } from "../review/ReviewDialog";
import { RunBar } from "../runs/RunBar";
import { WriteDialog } from "../runs/WriteDialog";
import { SavingNotices } from "../saving/SavingNotices";
import { StartPage } from "../start/StartPage";
import { status } from "../state/book";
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
import { ErrorMessage, Loaded, Loading } from "../ui/Feedback";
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
  mend: MendDialog,
  plan: PlanDialog,
};

/** Shows the workspace, or the start page if the folder has no book. */
export function App() {
  const hasBook = revision.value && <Loaded remote={status}>{() => <Workspace />}</Loaded>;
  return (
    <>
      {connectionError.value && <ErrorMessage message={connectionError.value} />}
      {hasBook || (revision.value === null ? <StartPage /> : !connectionError.value && <Loading />)}
      <Toasts />
    </>
  );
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
      <UnsavedFields />
      <SavingNotices />
      <Page />
      {OpenDialog && <OpenDialog />}
      <StructureDialog />
      <RowMenu />
    </>
  );
}
