export const formatNumber = (value: number) => Math.round(value).toLocaleString("en");

/** Writes an amount to the cent, or to four places if it would otherwise look like nothing. */
export const formatMoney = (amount: number, inDollars = false) =>
  (inDollars ? "$" : "") + amount.toFixed(amount > 0 && amount < 0.01 ? 4 : 2);

export const counted = (count: number, noun: string, plural = `${noun}s`) =>
  `${formatNumber(count)} ${count === 1 ? noun : plural}`;

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Turns a name such as `character_state` or `LOCATED_IN` into words. */
export const humanise = (name: string) => capitalised(name.replaceAll("_", " ").toLowerCase());

export const formatDateTime = (iso: string) =>
  new Date(iso).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export const percent = (part: number, whole: number) => `${Math.min(100, (100 * part) / (whole || 1))}%`;

export const MOD = navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl";

/** Joins the class names whose condition holds. */
export const classNames = (...names: (string | false | null | undefined)[]) => names.filter(Boolean).join(" ");

export const formatSize = (bytes: number) =>
  bytes >= 1e6 ? `${(bytes / 1e6).toFixed(1)} MB` : `${formatNumber(bytes / 1e3)} KB`;
