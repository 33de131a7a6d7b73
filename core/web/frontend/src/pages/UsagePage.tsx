import { answer, api } from "../api/client";
import type { Schemas } from "../api/types";
import { run } from "../runs/run";
import { useRemote } from "../state/remote";
import { counted, figure, spelled } from "../ui/format";
import { Empty, Loaded } from "../ui/States";
import { Sheet } from "./Sheet";

const price = (cost: number | null) => cost?.toFixed(2) ?? "—";
const duration = (seconds: number) => (seconds < 120 ? `${figure(seconds)} s` : `${figure(seconds / 60)} min`);

export function UsagePage() {
  const usage = useRemote(() => answer(api.GET("/api/v1/usage")), [run.value?.node, run.value?.state]);
  return (
    <Sheet title="Usage" about="Every model call that this book has made, here or on the command line.">
      <Loaded remote={usage}>
        {(data) => (data.calls ? <Figures usage={data} /> : <Empty title="No model has been called yet" />)}
      </Loaded>
    </Sheet>
  );
}

function Figures({ usage }: { usage: Schemas["UsageResponse"] }) {
  const totals = {
    Calls: figure(usage.calls),
    "Tokens read": figure(usage.prompt_tokens),
    "Tokens written": figure(usage.reply_tokens),
    Cost: price(usage.cost),
  };
  return (
    <>
      <dl class="totals">
        {Object.entries(totals).map(([name, value]) => (
          <div key={name} class="card">
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <div class="table">
        <table>
          <thead>
            <tr>
              <th>Work</th>
              <th>Model</th>
              {["Calls", "Failed", "Read", "Cached", "Written", "Time", "Cost"].map((name) => (
                <th key={name} class="number">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {usage.models.map((row) => (
              <tr key={row.role + row.model}>
                <td>{spelled(row.role)}</td>
                <td>{row.model}</td>
                <td class="number">{figure(row.calls)}</td>
                <td class="number">{figure(row.failed)}</td>
                <td class="number">{figure(row.prompt_tokens)}</td>
                <td class="number">{figure(row.cached_tokens)}</td>
                <td class="number">{figure(row.reply_tokens)}</td>
                <td class="number">{duration(row.seconds)}</td>
                <td class="number">{price(row.cost)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="muted">
        {usage.cost === null && "To see costs, set input_price and output_price in saga.toml. "}
        {usage.estimated > 0 && `The tokens of ${counted(usage.estimated, "call")} are estimated.`}
      </p>
    </>
  );
}
