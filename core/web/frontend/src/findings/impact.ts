import { signal } from "@preact/signals";
import { answer, api } from "../api/client";
import type { Finding } from "../api/types";
import { showSidebar } from "../state/panels";
import { revision } from "../state/remote";

/** The later paragraphs that the latest save, rewrite or revert put in conflict. */
export const impact = signal<Finding[]>([]);
let cause: number | null = null;

export function showImpact(found: Finding[], chapter: number | null) {
  impact.value = found;
  cause = chapter;
  if (found.length) showSidebar("findings");
}

// The list shortens as its passages are mended, here or anywhere else.
revision.subscribe(async () => {
  const listed = impact.peek();
  if (!cause || !listed.length) return;
  const request = api.GET("/api/v1/manuscript/chapters/{number}/impact", { params: { path: { number: cause } } });
  const standing = await answer(request).catch(() => listed);
  if (impact.peek() === listed) impact.value = standing;
});
