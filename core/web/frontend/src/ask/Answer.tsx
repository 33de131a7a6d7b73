import type { Schemas } from "../api/types";
import { SourceLink } from "../findings/SourceLink";
import { formatPrice } from "../reading/readingState";
import { Notices } from "../ui/Feedback";
import { classNames, counted, formatDateTime } from "../ui/format";

type Asked = Schemas["AnsweredQuestion"];

const CAUTIONS: Partial<Record<Asked["basis"], string>> = {
  inferred: "This is inferred: the text does not say it outright.",
  not_told: "What was read does not tell.",
  suggestion: "This is the model’s own view. Only the quotes are from the book.",
};

/** Shows one question with its answer, its quotes, what was read for it and what it cost. */
export function Answer({ asked }: { asked: Asked }) {
  const dropped = counted(asked.dropped_citations, "quote");
  const notices = asked.dropped_citations
    ? [`Left out: ${dropped} that the text does not have. Check the answer.`]
    : [];
  const price = asked.cost === null ? "price not known" : asked.cost ? `cost ${formatPrice(asked.cost)}` : "no charge";
  return (
    <li class={classNames(asked.follows && "follows")}>
      <h3 title={formatDateTime(asked.asked_at)}>{asked.question}</h3>
      {asked.chapter && <span class="tag">As of chapter {asked.chapter}</span>}
      <p class={classNames("answer", asked.basis === "unsupported" && "notice")}>{asked.answer}</p>
      {asked.citations.map(({ quote, place }, index) => (
        <figure key={index}>
          <figcaption>{place ? <SourceLink place={place} quote={quote} /> : "No longer in the book"}</figcaption>
          <blockquote>{quote}</blockquote>
        </figure>
      ))}
      <Notices notices={[...notices, ...asked.notices]} />
      <small class="muted">
        {CAUTIONS[asked.basis]} {describeReading(asked)}{" "}
        {asked.tokens ? `${counted(asked.tokens, "token")}, ${price}.` : "Answered before, so no charge."}
      </small>
    </li>
  );
}

function describeReading({ read, chapter }: Asked) {
  const notes = read.notes_left_out ? ` ${counted(read.notes_left_out, "note")} of yours did not fit.` : "";
  if (!read.to) return `Read only your notes, since no prose is written by then.${notes}`;
  if (read.whole) return `Read ${chapter ? `everything to the end of chapter ${chapter}` : "the whole book"}.${notes}`;
  const found = counted(read.earlier_passages, "earlier passage");
  return `The book is too long to read at once: read its latest pages and ${found}. The rest may say more.${notes}`;
}
