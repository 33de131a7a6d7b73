import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { revision } from "../state/remote";
import { EmptyState, Loaded } from "../ui/Feedback";
import { Answer } from "./Answer";
import { QuestionForm } from "./QuestionForm";
import { questionLog, sent } from "./questions";

const POLL_MS = 1500;

/** Shows the questions that the author has put to the book, and takes the next. */
export function AskPanel() {
  const log = questionLog.data.value;
  const inHand = sent.value ?? log?.in_hand;
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => void questionLog.reload(), [revision.value]);
  useEffect(() => {
    // It was asked before a reload, or in another tab.
    const timer = log?.in_hand ? setTimeout(questionLog.reload, POLL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [log]);
  useLayoutEffect(() => list.current?.lastElementChild?.scrollIntoView(), [log?.questions.at(-1)?.id, inHand]);

  return (
    <div class="panel ask">
      <Loaded remote={questionLog}>
        {({ questions }) =>
          questions.length || inHand ? (
            <ol ref={list} aria-label="Questions" aria-live="polite">
              {questions.map((each) => (
                <Answer key={each.id} asked={each} />
              ))}
              {inHand && (
                <li>
                  <h3>{inHand}</h3>
                  <p class="muted">Reading the book…</p>
                </li>
              )}
            </ol>
          ) : (
            <EmptyState title="Ask the book">
              <p>
                Who has the key? What does Mara know by chapter 5? Answers quote the text, and each quote opens its
                passage. Nothing in the book is changed.
              </p>
            </EmptyState>
          )
        }
      </Loaded>
      <QuestionForm isBusy={!!inHand} last={log?.questions.at(-1)} />
    </div>
  );
}
