import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Schemas } from "../api/types";
import { describeEstimate } from "../reading/readingState";
import { chapters } from "../state/book";
import { useKeptFields } from "../state/keptFields";
import { Button } from "../ui/Button";
import { ErrorMessage } from "../ui/Feedback";
import { Checkbox, numberOrNull } from "../ui/Form";
import { agreeForToday, ask, estimate, failure } from "./questions";

/** Takes a question, which stays in its box until it is answered. */
export function QuestionForm({ isBusy, last }: { isBusy: boolean; last?: Schemas["AnsweredQuestion"] }) {
  const question = useSignal("");
  const chapter = useSignal("");
  const follows = useSignal(true);
  /** The latest answer when the question was sent. One that comes after it answers the question. */
  const sentAfter = useSignal<string | null>(null);
  useKeptFields("question", { question, chapter, sentAfter });
  useEffect(() => {
    if (!last || sentAfter.value === null || sentAfter.value === last.id) return;
    if (last.question === question.value.trim()) question.value = "";
    sentAfter.value = null;
    follows.value = true;
  }, [last?.id]);

  function send(event?: Event) {
    event?.preventDefault();
    if (isBusy || !question.value.trim()) return;
    sentAfter.value = last?.id ?? "";
    return ask({ question: question.value.trim(), chapter: numberOrNull(chapter), follows: follows.value });
  }

  function agree() {
    agreeForToday();
    return send();
  }

  return (
    <form class="form" aria-busy={isBusy} onSubmit={send}>
      {failure.value && <ErrorMessage message={failure.value} />}
      {estimate.value && (
        <div class="notice" role="status">
          <p>This question takes {describeEstimate(estimate.value)}. Go ahead, with it and any others today?</p>
          <Button onClick={agree}>Go ahead</Button>
        </div>
      )}
      <textarea
        aria-label="Your question"
        placeholder="Ask about the story, or talk a problem through"
        rows={2}
        value={question.value}
        onInput={({ currentTarget }) => (question.value = currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && send(event)}
      />
      {last && last.chapter === numberOrNull(chapter) && (
        <Checkbox label="Follow on from the last answer" value={follows} />
      )}
      <div class="actions">
        <select
          aria-label="As of"
          value={chapter.value}
          onInput={(event) => (chapter.value = event.currentTarget.value)}
        >
          <option value="">The whole book</option>
          {chapters.value.map(({ number, version }) =>
            version ? (
              <option key={number} value={number}>
                As of chapter {number}
              </option>
            ) : null,
          )}
        </select>
        <Button kind="primary">Ask</Button>
      </div>
    </form>
  );
}
