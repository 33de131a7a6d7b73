import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { formatPrice } from "../reading/readingState";
import { run } from "../runs/run";
import { useRemote } from "../state/remote";
import { EmptyState, Loaded, Notices } from "../ui/Feedback";
import { counted, formatNumber, humanise } from "../ui/format";

const WORK: Record<string, string> = { plan: "Planning", write: "Writing", extract: "Reading" };

const price = ({ known_cost, unpriced, calls }: Schemas["ModelUsage" | "UsageResponse"]) =>
  unpriced === calls ? "—" : `${formatPrice(known_cost)}${unpriced ? "+" : ""}`;
const duration = (seconds: number) =>
  seconds < 120 ? `${formatNumber(seconds)} s` : `${formatNumber(seconds / 60)} min`;

/** Shows the model calls, tokens and cost so far. */
export function UsageTab() {
  const usage = useRemote(() => unwrap(api.GET("/api/v1/usage")), [run.value?.node, run.value?.state]);
  return (
    <Loaded remote={usage}>
      {(data) => (data.calls ? <UsageTables usage={data} /> : <EmptyState title="No model has been called yet" />)}
    </Loaded>
  );
}

function UsageTables({ usage }: { usage: Schemas["UsageResponse"] }) {
  const totals = {
    Calls: formatNumber(usage.calls),
    "Tokens read": formatNumber(usage.prompt_tokens),
    "Tokens written": formatNumber(usage.reply_tokens),
    Cost: price(usage),
    ...(usage.cache_saving > 0 && { "Saved by the cache": formatPrice(usage.cache_saving) }),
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
      {usage.unpriced > 0 && (
        <Notices notices={[`The cost leaves out ${counted(usage.unpriced, "call")} with no price.`]} />
      )}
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
                <td>{WORK[row.role] ?? humanise(row.role)}</td>
                <td>{row.model}</td>
                <td class="number">{formatNumber(row.calls)}</td>
                <td class="number">{formatNumber(row.failed)}</td>
                <td class="number">{formatNumber(row.prompt_tokens)}</td>
                <td class="number">{formatNumber(row.cached_tokens)}</td>
                <td class="number">{formatNumber(row.reply_tokens)}</td>
                <td class="number">{duration(row.seconds)}</td>
                <td class="number">{price(row)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="muted">
        {usage.max_book_cost === null
          ? "The book has no limit on its cost. "
          : `The book’s limit is ${formatPrice(usage.max_book_cost)}. `}
        Prices and limits are on the <a href="#/model">Model page</a>.{" "}
        {usage.estimated > 0 && `The tokens of ${counted(usage.estimated, "call")} are estimated.`}
      </p>
    </>
  );
}
