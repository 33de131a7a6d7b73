import { useLayoutEffect, useRef } from "preact/hooks";
import type { Schemas } from "../api/types";
import { Button } from "../ui/Button";
import { Notices } from "../ui/Feedback";
import { counted } from "../ui/format";
import { openBook } from "./openBook";

/** Says what a new sequel took over and what it left behind, and offers to open it. */
export function Inheritance({ book }: { book: Schemas["NextBook"] }) {
  const element = useRef<HTMLElement>(null);
  useLayoutEffect(() => element.current?.querySelector("button")?.focus(), []);
  const taken = [
    "this book’s text and voice",
    book.characters && counted(book.characters, "character sheet"),
    book.facts && counted(book.facts, "fact"),
    book.lore && counted(book.lore, "lore entry", "lore entries"),
    book.prompts.length && "your prompts",
  ].filter((part) => typeof part === "string");
  const notices = [
    book.facts_unconfirmed && `Left behind: ${counted(book.facts_unconfirmed, "fact")} that you had not confirmed.`,
    !book.facts && "This book has no confirmed facts, so the next knows of no death.",
    book.lore_disabled.length &&
      `Switched off, since their chapters were never written: ${book.lore_disabled.join(", ")}.`,
    book.threads.length && `Still open, and kept back until you give them a reveal: ${book.threads.join(", ")}.`,
  ].filter((notice) => typeof notice === "string");
  return (
    <section ref={element} class="card series" aria-label="The next book">
      <h3>The next book is ready</h3>
      <p>
        It is in {book.path}, and has {new Intl.ListFormat("en-GB").format(taken)}.
      </p>
      <Notices notices={notices} />
      <div class="actions">
        <span class="muted">To come back to this book, open it from the same tab there.</span>
        <Button kind="primary" onClick={() => openBook(book.folder)}>
          Open the next book
        </Button>
      </div>
    </section>
  );
}
