import type { ComponentChildren } from "preact";
import { isStalePlan } from "../findings/FindingCard";
import { allFindings } from "../findings/locations";
import { isRunning } from "../runs/run";
import { chapters } from "../state/book";
import { openDialog } from "../state/panels";
import { Button } from "../ui/Button";
import { counted } from "../ui/format";
import { openErrors } from "./proposals";

/** Offers the changes that reach across the book. */
export function BookActions({ children }: { children?: ComponentChildren }) {
  const errors = openErrors.value.length;
  if (!chapters.value.some(({ version }) => version !== null)) return null;
  return (
    <div class="book-actions">
      {errors > 0 && (
        <Button
          label={`${counted(errors, "error")} in the book`}
          disabled={isRunning.value}
          onClick={() => openDialog("fix")}
        >
          Fix all…<span class="count error">{errors}</span>
        </Button>
      )}
      <Button label="Make something true throughout the book" onClick={() => openDialog("retcon")}>
        Retcon…
      </Button>
      {allFindings.value.some(isStalePlan) && <Button onClick={() => openDialog("plan")}>Update the plan…</Button>}
      {children}
    </div>
  );
}
