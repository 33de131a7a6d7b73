import { useEffect } from "preact/hooks";
import { api, unwrap } from "../api/client";
import { closeDialog } from "../state/panels";
import { Remote } from "../state/remote";
import { chapterLink } from "../state/route";
import { capitalised, humanise } from "../ui/format";
import { parseLocation } from "./locations";
import { PassageLink } from "./PassageLink";

const FILES: Record<string, [string, string]> = {
  "story/bible.yaml": ["The bible", "#/bible"],
  "story/outline.yaml": ["The outline", "#/outline"],
  "story/threads.yaml": ["The threads", "#/threads"],
  "story/characters.yaml": ["A character’s sheet", "#/cast"],
};
const lore = new Remote(() => unwrap(api.GET("/api/v1/lorebook/entries")));

/** Names where a quote comes from, given a finding's `against`. It is a link if some page shows that place. */
export function SourceLink({ place, quote }: { place: string; quote?: string }) {
  const passage = parseLocation(place, quote);
  if (passage) return <PassageLink passage={passage} />;
  if (place.startsWith("lore:")) return <LoreTitle id={place.slice("lore:".length)} />;
  if (place.startsWith("book_")) return <span>{humanise(place.replaceAll(":", ", "))}</span>;
  if (place.startsWith("fact:")) return <span>A fact that you stated</span>;
  const [, chapter, version] = place.match(/^chapter_(\d+):version_(\d+)$/) ?? [];
  if (chapter === "0") return <span>A chapter that is gone</span>;
  const older = chapter && [`Chapter ${chapter}, version ${version}`, chapterLink(Number(chapter), "versions")];
  const [name, link] = older || FILES[place] || [];
  if (!link) return <span>{capitalised(place)}</span>;
  return (
    <a class="place" href={link} onClick={closeDialog}>
      {name}
    </a>
  );
}

function LoreTitle({ id }: { id: string }) {
  useEffect(() => void lore.reload(), [id]);
  const title = lore.data.value?.find((entry) => entry.id === id)?.title;
  return <span>{title ? `Lorebook: ${title}` : "A lorebook entry"}</span>;
}
