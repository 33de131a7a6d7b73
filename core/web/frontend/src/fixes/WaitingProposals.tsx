import { Button } from "../ui/Button";
import { openProposal, proposals } from "./proposals";

/** Lists the fixes and retcons that a model has proposed, and that the author has not answered. */
export function WaitingProposals() {
  const waiting = proposals.data.value?.filter(({ changes }) => changes.length) ?? [];
  if (!waiting.length) return null;
  return (
    <section class="offers" aria-label="Proposed changes">
      {waiting.map(({ id, kind, title }) => (
        <div key={id} class="offer proposed">
          <p>
            <b>{kind === "retcon" ? `Retcon: ${title}` : title}</b>
            <small>Proposed, and not applied yet.</small>
          </p>
          <Button onClick={() => openProposal(id)}>Look it over</Button>
        </div>
      ))}
    </section>
  );
}
