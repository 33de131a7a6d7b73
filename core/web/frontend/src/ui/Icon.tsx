const STROKES = {
  bold: "M6 4h4.5a2.9 2.9 0 010 5.8H6zM6 9.8h5.2a3.1 3.1 0 010 6.2H6z",
  check: "M4 10.5l4 4 8-9",
  close: "M5 5l10 10M15 5L5 15",
  down: "M5 8l5 5 5-5",
  export: "M10 3v10M6 9l4 4 4-4M4 16.5h12",
  fit: "M3.5 7.5v-4h4M12.5 3.5h4v4M16.5 12.5v4h-4M7.5 16.5h-4v-4",
  hidden: "M2.5 10C6 4.5 14 4.5 17.5 10 14 15.5 6 15.5 2.5 10zM4 16L16 4",
  import: "M10 13V3M6 7l4-4 4 4M4 16.5h12",
  italic: "M8.5 4h6M5.5 16h6M11.5 4l-3 12",
  keys: "M2.5 5.5h15v9h-15zM6.5 12h7M6 8.5h.1M10 8.5h.1M14 8.5h.1",
  list: "M3 4h14v12H3zM8 4v12",
  locked: "M5 9h10v7.5H5zM7 9V6.5a3 3 0 016 0V9",
  minus: "M4 10h12",
  moon: "M16 12A6.5 6.5 0 018 4a6.5 6.5 0 108 8z",
  more: "M4.5 9.4a.6.6 0 100 1.2.6.6 0 000-1.2zM10 9.4a.6.6 0 100 1.2.6.6 0 000-1.2zM15.5 9.4a.6.6 0 100 1.2.6.6 0 000-1.2z",
  pen: "M4 16l.8-3.5L13.5 3.8l2.7 2.7-8.7 8.7zM11.5 5.8l2.7 2.7",
  plus: "M10 4v12M4 10h12",
  search: "M9 3.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11zM13 13l4 4",
  sidebar: "M3 4h14v12H3zM12 4v12",
  split: "M10 17v-6L4.5 4.5M10 11l5.5-6.5M4 8.5V4h4.5M16 8.5V4h-4.5",
  sun: "M10 7a3 3 0 100 6 3 3 0 000-6zM10 2v2M10 16v2M2 10h2M16 10h2M4.4 4.4l1.4 1.4M14.2 14.2l1.4 1.4M4.4 15.6l1.4-1.4M14.2 5.8l1.4-1.4",
  undo: "M7 4L3.5 7.5 7 11M4 7.5h8a4.25 4.25 0 010 8.5H8",
  unlocked: "M5 9h10v7.5H5zM7 9V6.5a3 3 0 015.8-1",
  up: "M5 12l5-5 5 5",
};

export type IconName = keyof typeof STROKES;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={STROKES[name]} />
    </svg>
  );
}
