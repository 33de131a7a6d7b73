import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { useRemote } from "../state/remote";
import { ErrorMessage, Notices } from "../ui/Feedback";
import { Field, numberOrNull } from "../ui/Form";
import { counted, formatMoney, formatNumber } from "../ui/format";
import { SavedFields } from "./SavedFields";
import { type Setup, savedChanges, useSaving } from "./setup";

type Quote = Schemas["PriceResponse"];

const amount = (value: number | null | undefined) =>
  value?.toLocaleString("en", { maximumFractionDigits: 12, maximumSignificantDigits: 12, useGrouping: false }) ?? "";

/** Shows what the model costs, and sets its price and the limits on spending. */
export function Spending({ setup }: { setup: Setup }) {
  const price = useRemote(
    async () => (setup.problem ? null : unwrap(api.GET("/api/v1/model/price"))),
    [savedChanges.value],
  );
  const quote = price.error.value ? null : price.data.value;
  return (
    <div class="spending">
      <h3>Price</h3>
      {price.error.value && <ErrorMessage message={price.error.value} retry={price.reload} />}
      {quote && <Estimates quote={quote} />}
      <PriceFields key={`${setup.choice.name} ${setup.choice.base_url}`} prices={setup.prices} quote={quote} />
      <h3>Limits</h3>
      <p class="muted">
        Work stops before a request could pass a limit, and all that is finished is kept.
        {!!quote?.spent && ` This book has cost ${formatMoney(quote.spent, !quote.is_own_price)} so far.`}
      </p>
      <LimitFields setup={setup} quote={quote} />
    </div>
  );
}

function Estimates({ quote }: { quote: Quote }) {
  const { next_chapter, rest, reading, unit } = quote;
  if (!quote.is_paid && next_chapter.cost !== null) return <p>This model costs nothing to use.</p>;
  if (!quote.is_paid) return <p>This model runs on your computer, so it counts as free unless you enter a price.</p>;
  if (next_chapter.cost === null) {
    return <p>SAGA does not know this model’s price. Enter it from your provider’s list to see what a book costs.</p>;
  }
  const shown = [
    { name: "Writing the next chapter", ...next_chapter },
    ...(rest ? [{ name: `Writing all ${formatNumber(rest.chapters)} to come`, ...rest }] : []),
    ...(reading
      ? [{ name: `Reading the ${counted(reading.chapters, "chapter")} so far, with their facts`, ...reading }]
      : []),
  ];
  return (
    <>
      <dl class="totals">
        {shown.map(({ name, length, cost }) => (
          <div key={name} class="card">
            <dt>
              {name}
              <br />
              {formatNumber(length)} {unit}
            </dt>
            <dd>about {formatMoney(cost ?? 0, !quote.is_own_price)}</dd>
          </div>
        ))}
      </dl>
      <p class="muted">
        {quote.is_own_price ? "In the currency of your prices." : "In US dollars, at the listed prices."} Planning the
        book, revisions and rewrites come on top.
      </p>
    </>
  );
}

function PriceFields({ prices, quote }: { prices: Setup["prices"]; quote?: Quote | null }) {
  const input = useSignal(amount(prices.input_price));
  const output = useSignal(amount(prices.output_price));
  const saving = useSaving();
  function save() {
    const body = { input_price: input.value, output_price: output.value };
    return saving.save(() => unwrap(api.PUT("/api/v1/model/prices", { body })));
  }
  const known = (price?: number | null) => amount(price) || "Not known";
  return (
    <SavedFields saving={saving} onChange={save}>
      <Field
        label="Price for reading"
        hint="A million input tokens"
        value={input}
        placeholder={known(quote?.input_price)}
      />
      <Field
        label="Price for writing"
        hint="A million output tokens"
        value={output}
        placeholder={known(quote?.output_price)}
      />
    </SavedFields>
  );
}

function LimitFields({ setup: { limits, own_limits }, quote }: { setup: Setup; quote?: Quote | null }) {
  const run = useSignal(amount(limits.max_cost));
  const book = useSignal(amount(limits.max_book_cost));
  const tokens = useSignal(amount(limits.max_tokens));
  const saving = useSaving();
  function save() {
    const body = { max_cost: run.value, max_book_cost: book.value, max_tokens: numberOrNull(tokens) };
    return saving.save(() => unwrap(api.PUT("/api/v1/model/limits", { body })));
  }
  const within = (most: number | null | undefined) => ({
    placeholder: amount(most) || "None",
    hint: amount(most) && `This computer’s settings allow at most ${amount(most)}.`,
  });
  const isLimited = [limits, own_limits].some((each) => amount(each.max_cost) || amount(each.max_book_cost));
  return (
    <>
      <SavedFields saving={saving} onChange={save}>
        <Field label="Limit for a run" value={run} {...within(own_limits.max_cost)} />
        <Field label="Limit for the book" value={book} {...within(own_limits.max_book_cost)} />
        <Field label="Tokens for a run" value={tokens} range={[1, 1e12]} {...within(own_limits.max_tokens)} />
      </SavedFields>
      {isLimited && quote?.can_limit === false && (
        <Notices notices={["A limit on cost needs both prices, so no run starts until you enter them above."]} />
      )}
    </>
  );
}
