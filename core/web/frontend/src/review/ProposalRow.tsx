import { useEffect, useRef } from "preact/hooks";
import type { Proposal } from "../api/types";
import { PassageLink } from "../findings/PassageLink";
import { Button } from "../ui/Button";
import { Meter } from "../ui/Feedback";
import { FactForm, wordingOf } from "../world/FactForm";
import type { ReviewQueue } from "./queue";

interface Props {
  queue: ReviewQueue;
  proposal: Proposal;
  isCurrent: boolean;
  isSelected: boolean;
}

/** Shows one proposed fact with its quote, its confidence and the buttons that decide it. */
export function ProposalRow({ queue, proposal, isCurrent, isSelected }: Props) {
  const { text, evidence_quote: quote, confidence, reasons } = proposal;
  const element = useRef<HTMLElement>(null);
  const isCorrecting = queue.correcting.value?.id === proposal.id;
  useEffect(() => {
    if (!isCurrent) return;
    const row = element.current;
    row?.scrollIntoView({ block: "nearest" });
    // The focus follows the cursor, so that a screen reader does too, unless it is in use elsewhere.
    const isFree = document.activeElement?.matches("body, dialog, .proposals, .proposal");
    if (isFree && !isCorrecting) row?.focus({ preventScroll: true });
  }, [isCurrent, isCorrecting]);
  return (
    <article
      ref={element}
      class="proposal"
      tabIndex={-1}
      aria-label={text}
      aria-current={isCurrent}
      onFocusIn={() => queue.moveTo(queue.rows.value.findIndex(({ id }) => id === proposal.id))}
    >
      <input
        type="checkbox"
        aria-label={`Select: ${text}`}
        checked={isSelected}
        onChange={() => queue.toggle(proposal)}
      />
      <div>
        <h3>{text}</h3>
        <blockquote>{quote}</blockquote>
        <p class="why">
          <Meter part={confidence} whole={1} />
          <b>{Math.round(confidence * 100)}%</b> {reasons.join("; ")}
        </p>
        <PassageLink passage={{ ...proposal, quote }} />
        {isCorrecting && (
          <FactForm
            name={`fact:${proposal.id}`}
            initial={wordingOf(proposal)}
            submitLabel="Save correction"
            onSave={(wording) => queue.correct(proposal, wording)}
            onClose={() => (queue.correcting.value = null)}
          />
        )}
      </div>
      <div class="verdicts">
        <Button icon="check" label="Approve" onClick={() => queue.decide("approved", [proposal])} />
        <Button icon="close" label="Reject" onClick={() => queue.decide("rejected", [proposal])} />
        <Button icon="pen" label="Correct" onClick={() => (queue.correcting.value = proposal)} />
      </div>
    </article>
  );
}
