import type { Run } from "../api/types";
import { capitalised } from "../ui/format";

type Stage = NonNullable<Run["stage"]>;

/** The workflow that each stage belongs to, in the order that they run. */
const WORKFLOWS: Record<Stage, "planning" | "chapter"> = {
  bible: "planning",
  cast: "planning",
  acts: "planning",
  chapters: "planning",
  outline: "chapter",
  scenes: "chapter",
  draft: "chapter",
  read: "chapter",
  check: "chapter",
  accept: "chapter",
};

/** Shows the stages of the running workflow, and marks the one that it has reached. */
export function Stages({ current }: { current: Stage }) {
  const stages = (Object.keys(WORKFLOWS) as Stage[]).filter((stage) => WORKFLOWS[stage] === WORKFLOWS[current]);
  const reached = stages.indexOf(current);
  return (
    <ol class="stages" aria-label="Workflow">
      {stages.map((stage, index) => (
        <li key={stage} class={index < reached ? "passed" : ""} aria-current={index === reached ? "step" : undefined}>
          {capitalised(stage)}
        </li>
      ))}
    </ol>
  );
}
