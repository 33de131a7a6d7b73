import { useEffect, useRef } from "preact/hooks";
import { api, unwrap } from "../api/client";
import type { EntityType } from "../api/types";
import { useRemote } from "../state/remote";
import { EmptyState, Loaded } from "../ui/Feedback";
import { Appearances } from "./Appearances";
import { EntityFacts } from "./EntityFacts";
import { EntityHeader } from "./EntityHeader";
import { EntityLore } from "./EntityLore";
import { asOf, entityLink, formerNames } from "./entities";
import { OtherNames } from "./OtherNames";
import { Sheets } from "./Sheets";

/** Shows and edits all that is known of one person, place or thing. An alias or a former type leads to it too. */
export function EntityPage({ name, type }: { name: string; type?: EntityType }) {
  const query = { name, type, chapter: asOf.value };
  const remote = useRemote(() => unwrap(api.GET("/api/v1/entities/one", { params: { query } })), [query.chapter]);
  const found = remote.data.value;
  useEffect(() => {
    const former = found === null && formerNames.get(name);
    if (former && type) {
      formerNames.delete(name);
      location.replace(entityLink({ name: former, type }));
    } else if (found && (found.name !== name || found.type !== type)) {
      location.replace(entityLink(found));
    }
  }, [found]);
  const element = useRef<HTMLElement>(null);
  useEffect(() => {
    // Or the way from a name to its page would lead through the rest of the list.
    if (document.activeElement?.matches("body, a")) element.current?.focus();
  }, []);
  return (
    <main ref={element} class="scrolling" tabIndex={-1}>
      <div class="page-layout entity">
        <Loaded remote={remote}>
          {(entity) =>
            entity ? (
              <>
                <EntityHeader entity={entity} />
                <OtherNames entity={entity} />
                {entity.type === "Character" && <Sheets entity={entity} />}
                <EntityLore entity={entity} />
                <EntityFacts entity={entity} />
                <Appearances entity={entity} />
              </>
            ) : (
              <EmptyState title={`The book has nothing called ${name}`}>
                <p>It may have been renamed or deleted. History, in the top bar, can undo that.</p>
              </EmptyState>
            )
          }
        </Loaded>
      </div>
    </main>
  );
}
