import { Button } from "../ui/Button";
import { Form, useAction } from "../ui/Form";
import { CheckResult } from "./CheckResult";
import { JobOutcome } from "./JobOutcome";
import { job, runJob } from "./job";
import { SourceFields } from "./PlaceFields";
import { type Places, usePlace } from "./place";

const GIVE_UP =
  "Go on without what cannot be found? Chapters whose text is lost get a placeholder, and what is damaged is kept aside.";

/** Checks the stored book for damage, and repairs it from itself or a backup. */
export function RepairForm({ places }: { places: Places }) {
  const place = usePlace(null);
  const work = useAction();
  const repair = (accept_losses = false) => runJob({ kind: "repair", place: place.body(), accept_losses });
  const isLeftDamaged = job.value?.kind === "repair" && !!job.value.checked?.problems.length;
  const actions = (
    <>
      {isLeftDamaged && (
        <Button kind="danger" onClick={() => confirm(GIVE_UP) && work.run(() => repair(true))}>
          Go on without what is lost
        </Button>
      )}
      <Button onClick={() => work.run(() => runJob({ kind: "check" }))}>Check the book</Button>
      <Button>Repair</Button>
    </>
  );
  return (
    <>
      <p class="muted">
        A check changes nothing. A repair rebuilds what it can from the book itself and its last backup folder, and
        keeps a copy of all that it replaces.
      </p>
      <Form label="Repairing" work={work} onSubmit={repair} actions={actions}>
        <details open={isLeftDamaged || undefined}>
          <summary>Repair from an encrypted backup, or another one</summary>
          <div class="form">
            <SourceFields place={place} places={places} />
          </div>
        </details>
      </Form>
      <JobOutcome kinds={["check", "repair"]}>
        {({ kind, checked }) => checked && <CheckResult result={checked} isRepair={kind === "repair"} />}
      </JobOutcome>
    </>
  );
}
