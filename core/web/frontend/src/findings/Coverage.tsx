import type { ChapterStatus } from "../api/types";
import { begin, isRunning } from "../runs/run";
import { isSweepOwed } from "../state/book";
import { openDialog } from "../state/panels";
import { Button } from "../ui/Button";
import { counted } from "../ui/format";

type Read = ChapterStatus["read"];

const READS: Read[] = ["whole", "part", "no"];
const MOST_RUNS = 6;

function howRead(read: Read) {
  const inPart = isSweepOwed.value ? "read before your latest edits" : "read against part of the earlier prose";
  return { whole: "read against all earlier prose", part: inPart, no: "not read for continuity" }[read];
}

/** As in "Chapters 1–3, 7". */
export function namedChapters(numbers: number[]) {
  const starts = numbers.filter((number, index) => numbers[index - 1] !== number - 1);
  const ends = numbers.filter((number, index) => numbers[index + 1] !== number + 1);
  if (starts.length > MOST_RUNS) return counted(numbers.length, "chapter");
  const runs = starts.map((start, index) => (start === ends[index] ? start : `${start}–${ends[index]}`));
  return `Chapter${numbers.length > 1 ? "s" : ""} ${runs.join(", ")}`;
}

export function ReadMark({ read }: { read: Read }) {
  return <i class={`read-mark ${read}`} role="img" title={howRead(read)} />;
}

/** What a model has read of these written chapters, without which a short list of findings means little. */
export function Coverage({ of }: { of: ChapterStatus[] }) {
  const numbers = (read: Read) => of.filter((chapter) => chapter.read === read).map(({ number }) => number);
  return (
    <section class="coverage" aria-label="What was read">
      <ol>
        {READS.filter((read) => numbers(read).length).map((read) => (
          <li key={read}>
            <i class={`read-mark ${read}`} />
            {namedChapters(numbers(read))}: {howRead(read)}
          </li>
        ))}
      </ol>
      <Button label="Have a model read for continuity" disabled={isRunning.value} onClick={() => openDialog("read")}>
        Read…
      </Button>
    </section>
  );
}

export function SweepOwed() {
  if (!isSweepOwed.value) return null;
  return (
    <section class="notice owed" aria-label="Sweep">
      <p>
        <b>A sweep is owed.</b> No model has looked for what your latest edits broke.
      </p>
      <Button disabled={isRunning.value} onClick={() => begin({ command: "sync" })}>
        Sweep now
      </Button>
    </section>
  );
}
