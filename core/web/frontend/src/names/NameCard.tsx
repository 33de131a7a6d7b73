import { useEffect, useRef } from "preact/hooks";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { PassageLink } from "../findings/PassageLink";
import { useRemote } from "../state/remote";
import { link } from "../state/route";
import { Loaded } from "../ui/Feedback";
import type { Name } from "./nameMarks";

/** Shows what is known of a name by the end of its scene, and nothing from later in the book. */
export function NameCard(props: { name: Name; chapter: number; takesFocus: boolean }) {
  const { type, name, scene } = props.name;
  const params = { path: { number: props.chapter }, query: { type, name, scene } };
  const known = useRemote(() => unwrap(api.GET("/api/v1/editor/chapters/{number}/known", { params })));
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => void (props.takesFocus && element.current?.focus({ preventScroll: true })), []);
  return (
    <div ref={element} class="name-card" role="dialog" aria-label={name} tabIndex={-1}>
      <header>
        <h2>{name}</h2>
        <a href={link("cast", type, name)}>Open its page</a>
      </header>
      <Loaded remote={known}>
        {({ aliases, role, gist, facts, has_more }) => (
          <>
            <small>{[role || type, aliases.length && `also ${aliases.join(", ")}`].filter(Boolean).join(" · ")}</small>
            {gist && <p class="gist">{gist}</p>}
            <h3 class="eyebrow">
              {scene ? `By the end of chapter ${props.chapter}, scene ${scene}` : `Before chapter ${props.chapter}`}
            </h3>
            <ol>
              {facts.map((fact) => (
                <Fact key={fact.id} fact={fact} />
              ))}
            </ol>
            {!facts.length && <p class="muted">No facts are known by then.</p>}
            {has_more && <small>Its page has more facts.</small>}
          </>
        )}
      </Loaded>
    </div>
  );
}

function Fact({ fact }: { fact: Schemas["KnownFact"] }) {
  return (
    <li>
      <p>
        {fact.text}
        {!fact.is_reviewed && <small> (not reviewed yet)</small>}
      </p>
      {fact.quote && (
        <blockquote>
          {fact.quote} <PassageLink passage={fact} />
        </blockquote>
      )}
    </li>
  );
}
