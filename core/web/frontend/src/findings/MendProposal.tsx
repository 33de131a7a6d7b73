import type { Schemas } from "../api/types";
import { acceptEstimate, describeEstimate, run, startRun, stopRun } from "../runs/run";
import { closeDialog } from "../state/panels";
import { Button } from "../ui/Button";
import { ErrorMessage, Loading, Message } from "../ui/Feedback";
import { Form, useAction } from "../ui/Form";
import { counted } from "../ui/format";
import { SideBySide } from "../write/SideBySide";
import { parseLocation } from "./locations";
import { mendStep } from "./mendState";
import { SourceLink } from "./SourceLink";

function BackButton() {
  return (
    <Button kind="quiet" onClick={() => (mendStep.value = "sides")}>
      Back
    </Button>
  );
}

/** Shows the run that proposes a fix, and then its changes. The dialog covers the run bar, so it has its own. */
export function MendProposal() {
  const latest = run.value;
  if (latest?.mend) return <ProposedChanges mend={latest.mend} />;
  const isRunning = latest?.state === "running";
  const estimate = latest?.state === "asking" && latest.estimate;
  return (
    <div class="form">
      {isRunning ? (
        <Loading />
      ) : estimate ? (
        <p class="notice">Proposing this fix takes {describeEstimate(estimate)}. Nothing has started.</p>
      ) : (
        <ErrorMessage message={latest?.message || "No fix is proposed."} />
      )}
      <div class="actions">
        <span class="muted">{isRunning && "The model is choosing new words…"}</span>
        {isRunning ? <Button onClick={stopRun}>Stop</Button> : <BackButton />}
        {estimate && (
          <Button kind="primary" onClick={() => acceptEstimate(latest)}>
            Go ahead
          </Button>
        )}
      </div>
    </div>
  );
}

function ProposedChanges({ mend: { id, changes, left } }: { mend: Schemas["ProposedMend"] }) {
  const work = useAction();
  const chapters = new Set(changes.map(({ location }) => parseLocation(location)?.chapter)).size;

  async function apply() {
    await startRun({ command: "apply_mend", id });
    closeDialog();
  }

  const size = `${counted(changes.length, "paragraph")} in ${counted(chapters, "chapter")}`;
  const actions = (
    <>
      <span class="muted">{changes.length ? `${size}. You can undo it as one.` : "No paragraph would change."}</span>
      <BackButton />
      <Button kind="primary" disabled={!changes.length}>
        Apply
      </Button>
    </>
  );
  return (
    <Form work={work} onSubmit={apply} actions={actions}>
      <div class="scrolling">
        {left.length > 0 && (
          <section class="notice unmended" aria-label="Left as it is">
            <div>
              <b>Left as it is</b>
              {left.map(({ finding, place, why }) => (
                <p key={finding}>
                  <SourceLink place={place} /> <Message text={why} />
                </p>
              ))}
            </div>
          </section>
        )}
        {changes.length > 0 && (
          <SideBySide
            changes={changes.map(({ location, pieces }) => ({ place: location, pieces }))}
            labels={["Now", "Fixed"]}
            named={(place) => <SourceLink place={place} />}
          />
        )}
      </div>
    </Form>
  );
}
