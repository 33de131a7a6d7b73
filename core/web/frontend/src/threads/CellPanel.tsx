import { revealPassage } from "../findings/locations";
import { PassageLink } from "../findings/PassageLink";
import { isRunning, tryStartRun } from "../runs/run";
import { chapters } from "../state/book";
import { showSidebar } from "../state/panels";
import { tryChange } from "../state/toasts";
import { Button } from "../ui/Button";
import { ClueForm } from "./ClueForm";
import { removeMark, setReveal } from "./changes";
import { headingOf, type Mark, type Row, signOf } from "./marks";
import { PlanNoticedThread } from "./PlanNoticedThread";
import { SignIcon } from "./SignIcon";
import { focusGrid, marksIn } from "./selection";

/** Shows and edits what one thread has in one chapter. */
export function CellPanel({ row, column, last }: { row: Row; column: number; last: number }) {
  const [thread, marks, title] = [row.fields.name, marksIn(row, column), chapters.value[column - 1]?.short_title];
  const place = { thread, column, last };
  return (
    <>
      <header>
        <h3>{thread}</h3>
        <p class="muted">
          {column ? `Chapter ${column}` : "No chapter yet"}
          {title && title !== `Chapter ${column}` && ` · ${title}`}
        </p>
      </header>
      {marks.map((mark) => (
        <section key={`${mark.kind} ${mark.text} ${mark.kind === "clue" || mark.passage?.quote}`} class="mark-details">
          <h4>
            <SignIcon sign={signOf(mark)} /> {headingOf(mark)}
          </h4>
          {mark.kind === "reveal" && <p>{mark.text}</p>}
          <MarkEvidence mark={mark} />
          {mark.kind === "clue" && <ClueForm {...place} mark={mark} />}
          {mark.kind === "reveal" && (
            <Button onClick={() => tryChange(() => removeMark(thread, mark)).then(focusGrid)}>
              {column ? "Put the reveal off" : "Let planning choose its chapter"}
            </Button>
          )}
        </section>
      ))}
      {row.planned ? (
        <section class="mark-details">
          <ClueForm {...place}>
            {column > 0 && row.reveal !== column && (
              <Button onClick={() => tryChange(() => setReveal(thread, column)).then(focusGrid)}>Reveal it here</Button>
            )}
          </ClueForm>
        </section>
      ) : (
        <PlanNoticedThread row={row} />
      )}
    </>
  );
}

/** Quotes what the prose has of a mark, and offers the next step for one that is wrong or not looked for. */
function MarkEvidence({ mark }: { mark: Mark }) {
  const { passage, state, chapter } = mark;
  if (state === "unread") {
    return (
      <Button disabled={isRunning.value} onClick={() => tryStartRun({ command: "check", chapter })}>
        Have the model read chapter {chapter}
      </Button>
    );
  }
  if (!passage) return null;
  function showFinding() {
    if (passage) revealPassage(passage);
    showSidebar("findings");
  }
  return (
    <div class="evidence">
      {state === "missing" && <p class="muted">The chapter does not have it. It could go here:</p>}
      <blockquote>{passage.quote}</blockquote>
      <div class="bar">
        <PassageLink passage={passage} />
        {["missing", "early"].includes(signOf(mark)) && <Button onClick={showFinding}>See the finding</Button>}
      </div>
    </div>
  );
}
