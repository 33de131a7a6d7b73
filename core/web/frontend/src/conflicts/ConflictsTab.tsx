import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { status } from "../state/book";
import { useRemote } from "../state/remote";
import { chapterLink } from "../state/route";
import { tryChange } from "../state/toasts";
import { Button } from "../ui/Button";
import { EmptyState, Loaded } from "../ui/Feedback";
import { Paged } from "../ui/Paged";
import { CompareTexts } from "../write/CompareTexts";
import { saveDraft } from "../write/currentChapter";

type Conflict = Schemas["OpenConflict"];

/** Lists what two copies of the book changed in different ways. */
export function ConflictsTab() {
  const open = status.data.value?.merge_conflicts.map(({ id }) => id).join();
  const conflicts = useRemote(() => unwrap(api.GET("/api/v1/conflicts")), [open]);
  return (
    <Loaded remote={conflicts}>
      {(all) =>
        all.length ? (
          <Paged items={all} size={10}>
            {(shown) => shown.map((each) => <ConflictCard key={each.id} conflict={each} />)}
          </Paged>
        ) : (
          <EmptyState title="No conflict is open" />
        )
      }
    </Loaded>
  );
}

const keep = (id: string, side: number) =>
  tryChange(async () => {
    await saveDraft();
    await unwrap(api.POST("/api/v1/conflicts/{id}/keep", { params: { path: { id } }, body: { side } }));
    await status.reload();
  });

function ConflictCard({ conflict: { id, title, about, sides, texts, chapter } }: { conflict: Conflict }) {
  return (
    <article class="card merge-conflict" aria-labelledby={`conflict-${id}`}>
      <h3 id={`conflict-${id}`}>{title}</h3>
      <p>{about}</p>
      {texts.length > 0 && <CompareTexts texts={texts} labels={["Side 1", "Side 2"]} />}
      <div class="sides">
        {sides.map((side, index) => (
          <div key={index}>
            <p>Keeps {side}.</p>
            <Button onClick={() => keep(id, index + 1)}>Keep side {index + 1}</Button>
          </div>
        ))}
      </div>
      {!sides.length && <a href={chapter ? chapterLink(chapter) : "#/bible"}>Edit it</a>}
    </article>
  );
}
