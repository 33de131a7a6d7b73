import { answer, api } from "../api/client";
import type { Finding } from "../api/types";
import { begin, isRunning } from "../runs/run";
import { openDialog } from "../state/panels";
import { attempt, tell } from "../state/toasts";
import { Button } from "../ui/Button";
import { classes, spelled } from "../ui/format";
import { PlaceLink } from "./PlaceLink";
import { placeOf } from "./places";
import { Source } from "./Source";

const SEVERITIES = { error: "Error", warning: "Warning", info: "Note" };

export const isStalePlan = (finding: Finding) => finding.check_type === "stale_plan";

function dismiss(finding: Finding) {
  const body = { ids: [finding.id] };
  const undo = () => attempt(() => answer(api.POST("/api/v1/review/undo", { body })));
  return attempt(async () => {
    await answer(api.POST("/api/v1/quality/dismiss", { body }));
    tell("Marked as intended.", { action: { label: "Undo", run: undo } });
  });
}

/** Under the heading of its cause, a message that only repeats it is left out. */
export function FindingCard({ finding, heading }: { finding: Finding; heading?: string | null }) {
  const passage = placeOf(finding);
  const [here, ...elsewhere] = finding.evidence;
  const isOfPlan = isStalePlan(finding);
  const fix = () => begin({ command: "revise", chapter: passage.chapter, findings: [finding.id] });
  return (
    <article class={`finding ${finding.severity}`}>
      <header>
        <span class="severity">{SEVERITIES[finding.severity]}</span>
        <span class="muted">{spelled(finding.check_type)}</span>
      </header>
      {finding.message !== heading && <p>{finding.message}</p>}
      {here && (
        <figure>
          <figcaption>{isOfPlan ? "Your edit" : "Here"}</figcaption>
          <blockquote>{here}</blockquote>
        </figure>
      )}
      {[...new Set(elsewhere)].map((quote) => (
        <OtherSide key={quote} finding={finding} quote={quote} />
      ))}
      <PlaceLink passage={passage} />
      <footer>
        {isOfPlan ? (
          <Button label="See new words for the plan" onClick={() => openDialog("plan")}>
            Update…
          </Button>
        ) : (
          <Button label="Have the model rewrite this paragraph" disabled={isRunning.value} onClick={fix}>
            Fix
          </Button>
        )}
        <Button kind="quiet" label="It is intended" onClick={() => dismiss(finding)}>
          Dismiss
        </Button>
      </footer>
    </article>
  );
}

function OtherSide({ finding: { against, taken_out }, quote }: { finding: Finding; quote: string }) {
  return (
    <figure class={classes(taken_out && "taken-out")}>
      <figcaption>
        {taken_out ? "Taken out" : against ? "Against" : "Elsewhere"}
        {against && <Source place={against} quote={quote} />}
      </figcaption>
      <blockquote>{quote}</blockquote>
    </figure>
  );
}
