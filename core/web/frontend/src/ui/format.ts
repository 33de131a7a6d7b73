export const figure = (value: number) => Math.round(value).toLocaleString("en");

export const counted = (count: number, noun: string, plural = `${noun}s`) =>
  `${figure(count)} ${count === 1 ? noun : plural}`;

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** `character_state` and `LOCATED_IN` as words. */
export const spelled = (name: string) => capitalised(name.replaceAll("_", " ").toLowerCase());

export const moment = (iso: string) =>
  new Date(iso).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export const percent = (part: number, whole: number) => `${Math.min(100, (100 * part) / (whole || 1))}%`;

export const MOD = navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl";

/** The names of the classes whose condition holds. */
export const classes = (...names: (string | false | null | undefined)[]) => names.filter(Boolean).join(" ");
