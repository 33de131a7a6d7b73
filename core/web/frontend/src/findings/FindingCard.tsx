import { answer, api } from "../api/client";
import type { Finding } from "../api/types";
import { begin, isRunning } from "../runs/run";
import { attempt, tell } from "../state/toasts";
import { Button } from "../ui/Button";
import { spelled } from "../ui/format";
import { impact } from "./impact";
import { PlaceLink } from "./PlaceLink";
import { placeOf } from "./places";

const SEVERITIES = { error: "Error", warning: "Warning", info: "Note" };

function dismiss(finding: Finding) {
  const body = { ids: [finding.id] };
  const undo = () => attempt(() => answer(api.POST("/api/v1/review/undo", { body })));
  return attempt(async () => {
    await answer(api.POST("/api/v1/quality/dismiss", { body }));
    impact.value = impact.value.filter(({ id }) => id !== finding.id);
    tell("Marked as intended.", { action: { label: "Undo", run: undo } });
  });
}

export function FindingCard({ finding }: { finding: Finding }) {
  const passage = placeOf(finding);
  const [here, ...elsewhere] = finding.evidence;
  const fix = () => begin({ command: "revise", chapter: passage.chapter, findings: [finding.id] });
  return (
    <article class={`finding ${finding.severity}`}>
      <header>
        <span class="severity">{SEVERITIES[finding.severity]}</span>
        <span class="muted">{spelled(finding.check_type)}</span>
      </header>
      <p>{finding.message}</p>
      {here && <Quote label="Here" text={here} />}
      {[...new Set(elsewhere)].map((quote) => (
        <Quote key={quote} label="Elsewhere" text={quote} />
      ))}
      <PlaceLink passage={passage} />
      <footer>
        <Button label="Have the model rewrite this paragraph" disabled={isRunning.value} onClick={fix}>
          Fix
        </Button>
        <Button kind="quiet" label="It is intended" onClick={() => dismiss(finding)}>
          Dismiss
        </Button>
      </footer>
    </article>
  );
}

function Quote({ label, text }: { label: string; text: string }) {
  return (
    <figure>
      <figcaption>{label}</figcaption>
      <blockquote>{text}</blockquote>
    </figure>
  );
}
