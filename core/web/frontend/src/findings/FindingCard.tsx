import { api, unwrap } from "../api/client";
import type { Finding } from "../api/types";
import { isRunning, tryStartRun } from "../runs/run";
import { openDialog } from "../state/panels";
import { showToast, tryChange } from "../state/toasts";
import { Button } from "../ui/Button";
import { classNames, humanise } from "../ui/format";
import { passageOf } from "./locations";
import { PassageLink } from "./PassageLink";
import { SourceLink } from "./SourceLink";

const SEVERITIES = { error: "Error", warning: "Warning", info: "Note" };

export const isStalePlan = (finding: Finding) => finding.check_type === "stale_plan";

function dismiss(finding: Finding) {
  const body = { ids: [finding.id] };
  const undo = () => tryChange(() => unwrap(api.POST("/api/v1/review/undo", { body })));
  return tryChange(async () => {
    await unwrap(api.POST("/api/v1/quality/dismiss", { body }));
    showToast("Marked as intended.", { action: { label: "Undo", run: undo } });
  });
}

/** Shows a finding with its quotes and buttons. A message that only repeats `heading` is left out. */
export function FindingCard({ finding, heading }: { finding: Finding; heading?: string | null }) {
  const passage = passageOf(finding);
  const [here, ...elsewhere] = finding.evidence;
  const isOfPlan = isStalePlan(finding);
  const fix = () => tryStartRun({ command: "revise", chapter: passage.chapter, findings: [finding.id] });
  return (
    <article class={`finding ${finding.severity}`}>
      <header>
        <span class="severity">{SEVERITIES[finding.severity]}</span>
        <span class="muted">{humanise(finding.check_type)}</span>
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
      <PassageLink passage={passage} />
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
    <figure class={classNames(taken_out && "taken-out")}>
      <figcaption>
        {taken_out ? "Taken out" : against ? "Against" : "Elsewhere"}
        {against && <SourceLink place={against} quote={quote} />}
      </figcaption>
      <blockquote>{quote}</blockquote>
    </figure>
  );
}
