import type { Run } from "../api/types";
import { describeEstimate } from "../reading/readingState";
import { acceptEstimate, run, stopRun, tryStartRun } from "../runs/run";
import { closeDialog, openDialog } from "../state/panels";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { EmptyState, ErrorMessage, Loading, Message } from "../ui/Feedback";
import { ProposalForm } from "./ProposalForm";
import { proposals, shownProposal } from "./proposals";

/** Shows a fix or a retcon while it is being proposed, and then its changes to choose among. */
export function ProposalDialog() {
  const latest = run.value;
  const id = shownProposal.value ?? latest?.proposal;
  const proposal = proposals.data.value?.find((each) => each.id === id);
  const isRetcon = id ? proposal?.kind === "retcon" : latest?.task.command === "retcon";
  return (
    <Dialog title={isRetcon ? "Proposed retcon" : "Proposed fix"} wide onClose={closeDialog}>
      {proposal ? (
        <ProposalForm key={id} proposal={proposal} />
      ) : !id && latest ? (
        <Proposing run={latest} />
      ) : (
        <Missing />
      )}
    </Dialog>
  );
}

function Missing() {
  if (proposals.error.value) return <ErrorMessage message={proposals.error.value} retry={proposals.reload} />;
  if (proposals.busy.value) return <Loading />;
  return (
    <EmptyState title="This proposal no longer waits">
      <p>It has been applied or discarded, or its passages have changed.</p>
    </EmptyState>
  );
}

/** The dialog covers the run bar, so it shows the run itself. */
function Proposing({ run }: { run: Run }) {
  const estimate = run.state === "asking" && run.estimate;
  if (run.state === "running") {
    return (
      <div class="form">
        <p role="status">
          <Message text={run.log.findLast((line) => !line.notice)?.text ?? "Starting…"} />
        </p>
        <Loading />
        <div class="actions">
          <span class="muted">You can close this and go on writing. The proposal will wait under Findings.</span>
          <Button onClick={stopRun}>Stop</Button>
        </div>
      </div>
    );
  }
  return (
    <div class="form">
      {estimate ? (
        <p class="notice">This takes {describeEstimate(estimate)}. Nothing has changed.</p>
      ) : (
        <ErrorMessage message={run.message} />
      )}
      <div class="actions">
        <Button kind="quiet" onClick={() => openDialog(run.task.command === "retcon" ? "retcon" : null)}>
          Back
        </Button>
        <Button kind="primary" onClick={() => (estimate ? acceptEstimate(run) : tryStartRun(run.task))}>
          {estimate ? "Go ahead" : "Try again"}
        </Button>
      </div>
    </div>
  );
}
