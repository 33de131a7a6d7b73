import { revealPassage } from "../findings/locations";
import { counted, formatNumber } from "../ui/format";
import { Paged } from "../ui/Paged";
import { type FoundChapter, type FoundText, isTicked, preview, tick, unlocked } from "./search";

const PAGE = 100;

/** Lists the matches by chapter, each with a tick and the change that would be made. */
export function MatchList() {
  const result = preview.data.value;
  if (!result) {
    return (
      <p class="summary muted">
        Searches every chapter, with its title and comments, and lists up to 5,000 matches. Nothing changes until you
        replace.
      </p>
    );
  }
  const { chapters, count, has_more, query } = result;
  const rows = chapters.flatMap((chapter) => chapter.matches.map((match) => ({ chapter, match })));
  const locked = chapters.length - unlocked.value.length;
  return (
    <>
      <div class="summary">
        {count > 0 && <Tick label="All matches" matches={unlocked.value.flatMap(({ matches }) => matches)} />}
        <p role="status">
          {count ? `${counted(count, "match", "matches")} in ${counted(chapters.length, "chapter")}.` : "No matches."}
          {has_more && ` That is the limit, and the book has more. Replace these first, or narrow the search.`}
          {locked > 0 && ` ${counted(locked, "chapter is", "chapters are")} locked, and will stay unchanged.`}
        </p>
      </div>
      <div class="scrolling" aria-busy={preview.busy.value}>
        <Paged key={query.find} items={rows} size={PAGE}>
          {(shown) =>
            [...new Set(shown.map(({ chapter }) => chapter))].map((chapter) => (
              <Chapter
                key={chapter.id}
                chapter={chapter}
                shown={shown.filter((row) => row.chapter === chapter).map(({ match }) => match)}
              />
            ))
          }
        </Paged>
      </div>
    </>
  );
}

function Chapter({ chapter, shown }: { chapter: FoundChapter; shown: FoundText[] }) {
  const { number, title, locked, matches } = chapter;
  return (
    <section aria-label={`Chapter ${number}`}>
      <header>
        <Tick label={`All matches in chapter ${number}`} matches={locked ? [] : matches} />
        <h3>
          <span class="muted">{number}</span> {title}
        </h3>
        <small>
          {locked && "Locked · "}
          {formatNumber(matches.length)}
        </small>
      </header>
      <ol>
        {shown.map((match, index) => (
          <Match key={index} chapter={chapter} match={match} />
        ))}
      </ol>
    </section>
  );
}

function Match({ chapter: { number, locked }, match }: { chapter: FoundChapter; match: FoundText }) {
  const { before, found, after, scene, paragraph, source, span } = match;
  const isReplaced = !locked && isTicked(match) && match.new !== "";
  const where = match.is_in_comment ? "in a comment" : match.is_in_title && "in the title";
  return (
    <li>
      <Tick label={`${before}${found}${after}`} matches={locked ? [] : [match]} />
      <button type="button" onClick={() => revealPassage({ chapter: number, scene, paragraph, quote: source, span })}>
        {before}
        {isReplaced ? <del>{found}</del> : <mark>{found}</mark>}
        {isReplaced && <ins>{match.new}</ins>}
        {after}
        {where && <small> {where}</small>}
      </button>
    </li>
  );
}

function Tick({ label, matches }: { label: string; matches: FoundText[] }) {
  const ticked = matches.filter(isTicked).length;
  return (
    <input
      type="checkbox"
      aria-label={label}
      disabled={!matches.length}
      checked={ticked > 0 && ticked === matches.length}
      indeterminate={ticked > 0 && ticked < matches.length}
      onChange={() => tick(matches, ticked < matches.length)}
    />
  );
}
