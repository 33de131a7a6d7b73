import type { Sign } from "./marks";

const CIRCLE = "M10 3a7 7 0 100 14 7 7 0 000-14z";
const STAR = "M10 1.8l2.5 5.3 5.8.8-4.2 4 1 5.8-5.1-2.8-5.1 2.8 1-5.8-4.2-4 5.8-.8z";
const DIAMOND = "M10 4.5l5.5 5.5-5.5 5.5L4.5 10z";

/** Each sign has a shape of its own, so that none is told by colour alone: an outline, and what is drawn in it. */
const SHAPES: Record<Sign, [string, string?]> = {
  planned: [CIRCLE],
  unread: [CIRCLE, "M8 8.2a2 2 0 113 1.7c-.7.4-1 .7-1 1.3M10 13.6v.1"],
  confirmed: [CIRCLE, "M6.8 10.2l2.3 2.3 4.2-4.8"],
  missing: ["M3.5 3.5h13v13h-13z", "M7 7l6 6M13 7l-6 6"],
  reveal: [STAR],
  revealed: [STAR],
  early: ["M10 2.5l8 14.5H2z", "M10 8v4M10 14.5v.1"],
  learns: ["M2 10c4-6 12-6 16 0-4 6-12 6-16 0z", "M10 8.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3z"],
  noticed: [DIAMOND],
  paid_off: [DIAMOND],
};

export function SignIcon({ sign }: { sign: Sign }) {
  const [outline, inside] = SHAPES[sign];
  return (
    <svg class={`sign sign-${sign}`} viewBox="0 0 20 20" aria-hidden="true">
      <path d={outline} />
      {inside && <path d={inside} />}
    </svg>
  );
}
