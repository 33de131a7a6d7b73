import type { Run, Schemas, Task } from "../api/types";
import { counted, figure } from "../ui/format";
import { begin } from "./run";

export function sizeOf({ calls, tokens, cost }: Schemas["RunEstimate"]) {
  const price = cost === null ? "" : `, costing about ${cost.toFixed(2)}`;
  return `about ${counted(calls, "call")} and ${figure(tokens)} tokens of a paid model${price}`;
}

/** A run that has done its own work asks only about the sweep that it left owed. */
export const asksOfSweep = ({ state, task }: Run) => state !== "asking" || task.command === "sync";

export const agree = (run: Run) =>
  begin({ ...(asksOfSweep(run) ? { command: "sync" } : run.task), agreed: true } as Task);
