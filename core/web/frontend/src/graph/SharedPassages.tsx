import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import { PassageLink } from "../findings/PassageLink";
import { useRemote } from "../state/remote";
import { Button } from "../ui/Button";
import { Loaded } from "../ui/Feedback";

const PAGE = 5;
/** How far into each pair's scenes the author has gone. */
const skipped = new Map<string, number>();

/** Shows where two names are together, a few scenes at a time. */
export function SharedPassages(pair: { one: string; other: string; chapter: number }) {
  const key = JSON.stringify(pair);
  const turned = useSignal(0);
  const skip = skipped.get(key) ?? 0;
  const shared = useRemote(
    () => unwrap(api.GET("/api/v1/graph/shared", { params: { query: { ...pair, skip, most: PAGE } } })),
    [key, turned.value],
  );
  function turn(to: number, total: number) {
    if (to < 0 || to >= total) return;
    skipped.set(key, to);
    turned.value++;
  }
  return (
    <Loaded remote={shared}>
      {({ total, scenes }) => (
        <>
          {total > PAGE && (
            <div class="bar pager">
              <span class="muted" role="status">
                {skip + 1} to {Math.min(total, skip + PAGE)} of {total}
              </span>
              <Button icon="up" label="Previous passages" onClick={() => turn(skip - PAGE, total)} />
              <Button icon="down" label="More passages" onClick={() => turn(skip + PAGE, total)} />
            </div>
          )}
          <ol class="shared" aria-label="Passages with both">
            {scenes.map((passages) => (
              <li key={`${passages[0]?.chapter}:${passages[0]?.scene}`}>
                {passages.map((passage) => (
                  <div key={passage.quote} class="evidence">
                    {passage.quote && <blockquote>{passage.quote}</blockquote>}
                    <PassageLink passage={passage} />
                  </div>
                ))}
                {passages.length > 1 && <small>The closest that they are named in this scene</small>}
              </li>
            ))}
          </ol>
        </>
      )}
    </Loaded>
  );
}
