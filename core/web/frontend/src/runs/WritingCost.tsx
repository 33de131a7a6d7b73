import { api, unwrap } from "../api/client";
import { useRemote } from "../state/remote";
import { counted, formatMoney, formatNumber } from "../ui/format";

/** Says roughly what the next chapter, or all that are left, would cost. Its line is kept free while that loads. */
export function WritingCost({ isToTheEnd }: { isToTheEnd: boolean }) {
  const quote = useRemote(() => unwrap(api.GET("/api/v1/model/price"))).data.value;
  if (!quote?.is_paid) return <p>&nbsp;</p>;
  const { chapters, length, cost } = (isToTheEnd && quote.rest) || quote.next_chapter;
  if (cost === null) return <p class="muted">This model’s price is not known. You can enter it on the Model page.</p>;
  const what = chapters === 1 ? "The next chapter" : counted(chapters, "chapter");
  return (
    <p class="muted">
      {what}, {formatNumber(length)} {quote.unit}: about {formatMoney(cost, !quote.is_own_price)}. Planning and fixes
      come on top.
    </p>
  );
}
