import type { ChapterStatus } from "../api/types";
import { isRunning } from "../runs/run";
import { isSweepOwed } from "../state/book";
import { openDialog } from "../state/panels";
import { Button } from "../ui/Button";
import { counted } from "../ui/format";

type Read = ChapterStatus["read"];

const READS: Read[] = ["whole", "part", "no"];
const MOST_RANGES = 6;

function describeCoverage(read: Read) {
  const inPart = isSweepOwed.value ? "read before your latest edits" : "read against part of the earlier prose";
  return { whole: "read against all earlier prose", part: inPart, no: "not read for continuity" }[read];
}

/** Names chapters briefly, as in "Chapters 1–3, 7". */
export function formatChapterRanges(numbers: number[]) {
  const starts = numbers.filter((number, index) => numbers[index - 1] !== number - 1);
  const ends = numbers.filter((number, index) => numbers[index + 1] !== number + 1);
  if (starts.length > MOST_RANGES) return counted(numbers.length, "chapter");
  const runs = starts.map((start, index) => (start === ends[index] ? start : `${start}–${ends[index]}`));
  return `Chapter${numbers.length > 1 ? "s" : ""} ${runs.join(", ")}`;
}

/** Marks how much of the earlier prose a chapter was read against. */
export function CoverageMark({ read }: { read: Read }) {
  return <i class={`read-mark ${read}`} role="img" title={describeCoverage(read)} />;
}

/** Shows what a model has read of these chapters, without which a short list of findings means little. */
export function Coverage({ of }: { of: ChapterStatus[] }) {
  const numbers = (read: Read) => of.filter((chapter) => chapter.read === read).map(({ number }) => number);
  return (
    <section class="coverage" aria-label="What was read">
      <ol>
        {READS.filter((read) => numbers(read).length).map((read) => (
          <li key={read}>
            <i class={`read-mark ${read}`} />
            {formatChapterRanges(numbers(read))}: {describeCoverage(read)}
          </li>
        ))}
      </ol>
      {numbers("part").length > 0 && !isSweepOwed.value && (
        <Button label="Have a model read the rest" disabled={isRunning.value} onClick={() => openDialog("read")}>
          Read more…
        </Button>
      )}
    </section>
  );
}
