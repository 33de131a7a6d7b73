import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { useRemote } from "../state/remote";
import { Button } from "../ui/Button";
import { Loaded } from "../ui/Feedback";
import { Paged } from "../ui/Paged";
import { Inheritance } from "./Inheritance";
import { NextBookForm } from "./NextBookForm";
import { openBook } from "./openBook";

/** Starts the book that follows this one, and opens the books beside it. */
export function SeriesTab() {
  const started = useSignal<Schemas["NextBook"] | null>(null);
  const series = useRemote(() => unwrap(api.GET("/api/v1/series")), [started.value]);
  return (
    <Loaded remote={series}>
      {({ follows, others }) => (
        <>
          {follows.length > 0 && (
            <p>
              This is book {follows.length + 1}. It follows {follows.map((title) => `“${title}”`).join(" and ")}, and is
              checked against that text as it was when this book began.
            </p>
          )}
          {others.length > 0 && <OtherBooks books={others} />}
          {started.value ? (
            <Inheritance book={started.value} />
          ) : (
            <NextBookForm onStarted={(book) => (started.value = book)} />
          )}
        </>
      )}
    </Loaded>
  );
}

function OtherBooks({ books }: { books: Schemas["NearbyBook"][] }) {
  return (
    <section class="card series" aria-label="Your other books">
      <h3>Your other books</h3>
      <Paged items={books} size={10}>
        {(shown) => (
          <ol>
            {shown.map(({ folder, title }) => (
              <li key={folder} class="bar">
                <b>{title || "Untitled"}</b>
                <span class="muted">in the folder {folder}</span>
                <Button label={`Open ${title || folder}`} onClick={() => openBook(folder)}>
                  Open
                </Button>
              </li>
            ))}
          </ol>
        )}
      </Paged>
    </section>
  );
}
