import { computed, signal } from "@preact/signals";

const hash = signal(location.hash);
addEventListener("hashchange", () => {
  hash.value = location.hash;
});

function decode(part: string) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** The address, as in `#/write/3/versions`. `parts` has all that follows the page. */
export const route = computed(() => {
  const [, page, ...parts] = hash.value.split("/").map(decode);
  return { page: page || "write", parts, chapter: Number(parts[0]) || undefined, tab: parts[1] || "text" };
});

export const link = (page: string, ...parts: (string | number)[]) =>
  `#/${[page, ...parts].map(encodeURIComponent).join("/")}`;

export const chapterLink = (chapter: number, tab?: string) => `#/write/${chapter}${tab ? `/${tab}` : ""}`;

export function navigate(link: string) {
  location.hash = link;
  hash.value = location.hash;
}
