import { computed, signal } from "@preact/signals";

const hash = signal(location.hash);
addEventListener("hashchange", () => {
  hash.value = location.hash;
});

/** The address, as in `#/write/3/versions`. */
export const route = computed(() => {
  const [, page, ...parts] = hash.value.split("/");
  const [chapter, tab] = parts;
  return { page: page || "write", parts, chapter: Number(chapter) || undefined, tab: tab || "text" };
});

export const chapterLink = (chapter: number, tab?: string) => `#/write/${chapter}${tab ? `/${tab}` : ""}`;

export function navigate(link: string) {
  location.hash = link;
  hash.value = location.hash;
}
