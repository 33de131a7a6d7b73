import type { Schemas } from "../api/types";
import { agree, sizeOf } from "../runs/consent";
import { run, startRun, stopRun } from "../runs/run";
import { closeDialog } from "../state/panels";
import { Button } from "../ui/Button";
import { Form, useWork } from "../ui/Form";
import { counted } from "../ui/format";
import { Failure, Loading, Message } from "../ui/States";
import { SideBySide } from "../write/SideBySide";
import { mendStep } from "./mending";
import { passageAt } from "./places";
import { Source } from "./Source";

function Back() {
  return (
    <Button kind="quiet" onClick={() => (mendStep.value = "sides")}>
      Back
    </Button>
  );
}

/** The run that proposes a mend, until it has one to show. The dialog covers the bar that tells of other runs. */
export function MendProposal() {
  const latest = run.value;
  if (latest?.mend) return <Proposed mend={latest.mend} />;
  const isRunning = latest?.state === "running";
  const estimate = latest?.state === "asking" && latest.estimate;
  return (
    <div class="form">
      {isRunning ? (
        <Loading />
      ) : estimate ? (
        <p class="notice">Proposing this mend takes {sizeOf(estimate)}. Nothing has started.</p>
      ) : (
        <Failure message={latest?.message || "No mend is proposed."} />
      )}
      <div class="actions">
        <span class="muted">{isRunning && "The model is choosing new words…"}</span>
        {isRunning ? <Button onClick={stopRun}>Stop</Button> : <Back />}
        {estimate && (
          <Button kind="primary" onClick={() => agree(latest)}>
            Go ahead
          </Button>
        )}
      </div>
    </div>
  );
}

function Proposed({ mend: { id, changes, left } }: { mend: Schemas["ProposedMend"] }) {
  const work = useWork();
  const chapters = new Set(changes.map(({ location }) => passageAt(location)?.chapter)).size;

  async function apply() {
    await startRun({ command: "apply_mend", id });
    closeDialog();
  }

  const size = `${counted(changes.length, "paragraph")} in ${counted(chapters, "chapter")}`;
  const actions = (
    <>
      <span class="muted">{changes.length ? `${size}. You can undo it as one.` : "No paragraph would change."}</span>
      <Back />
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
                  <Source place={place} /> <Message text={why} />
                </p>
              ))}
            </div>
          </section>
        )}
        {changes.length > 0 && (
          <SideBySide
            changes={changes.map(({ location, pieces }) => ({ place: location, pieces }))}
            labels={["Now", "Mended"]}
            named={(place) => <Source place={place} />}
          />
        )}
      </div>
    </Form>
  );
}
