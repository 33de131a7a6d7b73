import type { Finding, Schemas } from "../api/types";
import { proposeFix } from "../fixes/proposals";
import { isRunning } from "../runs/run";
import { openDialog } from "../state/panels";
import { Button } from "../ui/Button";
import { classNames, humanise } from "../ui/format";
import { DismissButton } from "./DismissButton";
import { SourceLink } from "./SourceLink";

const SEVERITIES = { error: "Error", warning: "Warning", info: "Note" };

export const isStalePlan = (finding: Finding) => finding.check_type === "stale_plan";

interface Props {
  finding: Finding;
  /** A message that only repeats this is left out. */
  heading?: string;
  isDismissed?: boolean;
}

/** Shows a finding with its passages. Each links to its place, and either can be the one to fix. */
export function FindingCard({ finding, heading, isDismissed }: Props) {
  return (
    <div class={`finding ${finding.severity}`}>
      <header>
        <span class="severity">{SEVERITIES[finding.severity]}</span>
        <span class="muted">{isStalePlan(finding) ? "The plan is out of date" : humanise(finding.check_type)}</span>
        {isStalePlan(finding) && !isDismissed && (
          <Button label="See new words for the plan" onClick={() => openDialog("plan")}>
            Update…
          </Button>
        )}
        <DismissButton findings={[finding]} isDismissed={isDismissed} />
      </header>
      {finding.message !== heading && <p>{finding.message}</p>}
      <div class="passages">
        {finding.passages.map((passage, index) => (
          <Side key={index} finding={finding} passage={passage} mayFix={passage.fixable && !isDismissed} />
        ))}
      </div>
    </div>
  );
}

function Side(props: { finding: Finding; passage: Schemas["QuotedPassageResponse"]; mayFix: boolean }) {
  const { id, of_phrase, passages } = props.finding;
  const { place, quote, before, after, taken_out, swap, note } = props.passage;
  return (
    <figure class={classNames(taken_out && "taken-out")}>
      <figcaption>
        {taken_out && "Taken out of"}
        {place ? <SourceLink place={place} quote={quote} note={note} /> : of_phrase ? "Also" : "Elsewhere"}
        {props.mayFix && (
          <Button
            label="Have the model propose new words for this passage"
            disabled={isRunning.value}
            onClick={() => proposeFix({ findings: [id], swap: swap ? [id] : [] })}
          >
            {passages.length > 1 && !of_phrase ? "Fix this side" : "Fix"}
          </Button>
        )}
      </figcaption>
      {quote && (
        <blockquote>
          <span>{before}</span>
          <mark>{quote}</mark>
          <span>{after}</span>
        </blockquote>
      )}
    </figure>
  );
}
