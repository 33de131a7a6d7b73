import { status } from "../state/book";
import { route } from "../state/route";
import { counted } from "../ui/format";

/** Says on every page that two copies of the book disagree, until the author has chosen. */
export function ConflictsNotice() {
  const open = status.data.value?.merge_conflicts.length;
  if (!open || (route.value.page === "book" && route.value.parts[0] === "conflicts")) return null;
  return (
    <section class="notice" aria-label="Conflicts">
      <p>Two copies of this book disagree in {counted(open, "place")}. Both sides are kept until you choose.</p>
      <a href="#/book/conflicts">Compare and choose</a>
    </section>
  );
}
