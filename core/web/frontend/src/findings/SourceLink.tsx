import { useEffect } from "preact/hooks";
import { api, unwrap } from "../api/client";
import type { LoreEntry } from "../api/types";
import { openLoreEntry } from "../lore/LorePanel";
import { closeDialog } from "../state/panels";
import { Remote } from "../state/remote";
import { chapterLink } from "../state/route";
import { capitalised, humanise } from "../ui/format";
import { entityLink } from "../world/entities";
import { parseLocation } from "./locations";
import { PassageLink } from "./PassageLink";

const FILES: Record<string, [string, string]> = {
  "story/bible.yaml": ["The bible", "#/bible"],
  "story/outline.yaml": ["The outline", "#/outline"],
  "story/threads.yaml": ["The threads", "#/threads"],
  "story/characters.yaml": ["A character’s sheet", "#/cast"],
};
const PLAN_PAGES: Record<string, string> = { bible: "#/bible", act: "#/outline", synopsis: "#/outline" };
const lore = new Remote(() => unwrap(api.GET("/api/v1/lorebook/entries")));

/** Names where a quote comes from, given a finding's `against`. It is a link if some page shows that place. */
export function SourceLink({ place, quote, note = "" }: { place: string; quote?: string; note?: string }) {
  const passage = parseLocation(place, quote);
  if (passage) return <PassageLink passage={passage} />;
  if (place.startsWith("lore:")) return <LoreTitle id={place.slice("lore:".length)} />;
  if (place.startsWith("book_")) return <span>{humanise(place.replaceAll(":", ", "))}</span>;
  if (place.startsWith("fact:")) return <span>A fact that you stated</span>;
  const [, chapter, version] = place.match(/^chapter_(\d+):version_(\d+)$/) ?? [];
  if (chapter === "0") return <span>A chapter that is gone</span>;
  const older = chapter && [`Chapter ${chapter}, version ${version}`, chapterLink(Number(chapter), "versions")];
  const [, kind = "", owner = ""] = note.match(/^(\w+):(.*)/) ?? [];
  const sheet = kind === "sheet" && [`The sheet of ${owner}`, entityLink({ type: "Character", name: owner })];
  const [name, link] = older || sheet || FILES[place] || [capitalised(place), PLAN_PAGES[kind]];
  if (!link) return <span>{name}</span>;
  return (
    <a class="place" href={link} onClick={closeDialog}>
      {name}
    </a>
  );
}

function LoreTitle({ id }: { id: string }) {
  useEffect(() => void lore.reload(), [id]);
  const entry = lore.data.value?.find((each) => each.id === id);
  if (!entry) return <span>A lorebook entry</span>;
  return (
    <button type="button" class="place" onClick={() => openLoreEntry(entry as LoreEntry)}>
      Lorebook: {entry.title}
    </button>
  );
}
