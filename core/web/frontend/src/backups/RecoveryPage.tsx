import { useEffect } from "preact/hooks";
import { folder, status, trouble } from "../state/book";
import { navigate } from "../state/route";
import { ErrorMessage } from "../ui/Feedback";
import { BackupsTab } from "./BackupsTab";
import { job } from "./job";

/** Stands in for the workspace while the book cannot be opened, with the means to repair or restore it. */
export function RecoveryPage({ cause }: { cause: string }) {
  const isRepair = job.value?.kind === "repair";
  // The book opens as soon as it is repaired, and what the repair did must still be read.
  useEffect(() => void (isRepair && navigate("#/book/backups")), [isRepair]);
  return (
    <main class="scrolling">
      <div class="page-layout recovery">
        <header>
          <h1>This book cannot be opened</h1>
          <p class="muted">
            It is in <code>{folder.value}</code>. Nothing on this page deletes any of your text.
          </p>
        </header>
        <ErrorMessage message={cause} retry={trouble.value ? undefined : status.reload} />
        <h2 class="unseen">Ways to open it</h2>
        <BackupsTab isRecovery />
      </div>
    </main>
  );
}
