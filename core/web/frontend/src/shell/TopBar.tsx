import { isRunning } from "../runs/run";
import { pendingProposals, status } from "../state/book";
import { openDialog } from "../state/panels";
import { route } from "../state/route";
import { isDark, switchTheme } from "../state/theme";
import { Button } from "../ui/Button";
import { formatNumber } from "../ui/format";

export const PAGE_LINKS = [
  ["write", "Manuscript"],
  ["outline", "Outline"],
  ["bible", "Bible"],
  ["cast", "Cast & world"],
  ["threads", "Threads"],
  ["timeline", "Timeline"],
  ["graph", "Graph"],
  ["model", "Model"],
  ["book", "Book"],
] as const;

/** Shows the book's title, the links to its pages and the main buttons. */
export function TopBar() {
  const waiting = pendingProposals.data.value?.length;
  return (
    <header class="top-bar">
      <h1>{status.data.value?.title || "Untitled"}</h1>
      <nav aria-label="Pages">
        {PAGE_LINKS.map(([page, label]) => (
          <a key={page} href={`#/${page}`} aria-current={route.value.page === page ? "page" : undefined}>
            {label}
          </a>
        ))}
      </nav>
      <div class="tools">
        <span class="with-keyboard">
          <Button icon="keys" label="Keyboard shortcuts" onClick={() => openDialog("keys")} />
        </span>
        <ThemeButton />
        <Button icon="undo" label="History" onClick={() => openDialog("history")} />
        <Button icon="export" label="Export" onClick={() => openDialog("export")} />
        <Button kind="quiet" onClick={() => openDialog("review")}>
          Review{!!waiting && <span class="count">{formatNumber(waiting)}</span>}
        </Button>
        <Button kind="primary" disabled={isRunning.value} onClick={() => openDialog("write")}>
          Write…
        </Button>
      </div>
    </header>
  );
}

export function ThemeButton() {
  const [icon, label] = isDark.value ? (["sun", "Light theme"] as const) : (["moon", "Dark theme"] as const);
  return <Button icon={icon} label={label} onClick={switchTheme} />;
}
