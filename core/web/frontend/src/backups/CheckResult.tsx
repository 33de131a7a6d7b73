import type { Schemas } from "../api/types";
import { Message } from "../ui/Feedback";
import { capitalised, classNames, counted } from "../ui/format";
import { Paged } from "../ui/Paged";

type Result = Schemas["BookChecked"];

/** Says what a check or a repair found: first the verdict and what to do, then file by file. */
export function CheckResult({ result, isRepair }: { result: Result; isRepair: boolean }) {
  const lines = [
    ...result.problems.map(({ path, holds, problem }) => `${capitalised(holds)} (${path}): ${problem}`),
    ...result.lost.map((path) => `${path}: its text was lost. Write it again, or have it rewritten`),
    ...result.absent.map((path) => `${path} is not there`),
    ...result.repaired.map(({ path, action, whole }) => `${whole ? "Repaired" : "With a loss"}: ${path}, ${action}`),
    ...(isRepair ? result.unapplied : []),
  ];
  const isWhole = result.ok && !result.absent.length && result.repaired.every(({ whole }) => whole);
  return (
    <>
      <p class={classNames("notice", result.problems.length ? "failure" : isWhole && "success")}>
        {verdict(result, isRepair)}
        {result.written_off > 0 && ` ${counted(result.written_off, "record")} had been given up for lost.`}
        {result.set_aside && ` What was replaced is kept in the book’s folder, in ${result.set_aside}.`}
      </p>
      {lines.length > 0 && (
        <Paged items={lines} size={10}>
          {(shown) => (
            <ul class="check-details">
              {shown.map((line) => (
                <li key={line}>
                  <Message text={line} />
                </li>
              ))}
            </ul>
          )}
        </Paged>
      )}
    </>
  );
}

function verdict({ problems, repaired, absent, lost, checked }: Result, isRepair: boolean) {
  if (problems.length) {
    return isRepair
      ? `${counted(problems.length, "problem")} could not be repaired. Choose a backup above and repair again, or restore one.`
      : `The book is damaged: ${counted(problems.length, "problem")} found. Choose Repair.`;
  }
  if (repaired.some(({ whole }) => !whole)) return "The book can be used again, with the losses below.";
  if (lost.length) return `${counted(lost.length, "chapter")} without text. The rest is undamaged.`;
  if (repaired.length) return "The book is repaired, and nothing was lost.";
  const missing = absent.length && !isRepair ? " Repair puts back what is not there, where it can." : "";
  return `No damage was found in ${counted(checked, "stored file")}.${missing}`;
}
