import type { Schemas } from "../api/types";
import { PassageLink } from "../findings/PassageLink";

/** Shows the quote behind a fact, a click from its place. */
export function Evidence({ told }: { told: Schemas["Told"] }) {
  return (
    <div class="evidence">
      {told.quote ? <blockquote>{told.quote}</blockquote> : <p class="muted">You stated this yourself.</p>}
      <PassageLink passage={told} /> {told.authority === "pending" && <span class="tag">Not reviewed</span>}
    </div>
  );
}
