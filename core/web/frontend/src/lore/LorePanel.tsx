import { signal, useComputed, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { api, unwrap } from "../api/client";
import type { LoreEntry } from "../api/types";
import { closeDialog, showSidebar } from "../state/panels";
import { useRemote } from "../state/remote";
import { link, navigate, route } from "../state/route";
import { Button } from "../ui/Button";
import { EmptyState, Loaded } from "../ui/Feedback";
import { contains, SearchBox } from "../ui/Form";
import { classNames } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Paged } from "../ui/Paged";
import { draft } from "../write/currentChapter";
import { LoreEditor } from "./LoreEditor";
import { LoreImport } from "./LoreImport";

const SETTLE_MS = 400;

const editing = signal<LoreEntry | "new" | null>(null);
const importing = signal(false);

/** Opens an entry's form in the sidebar, from any page. */
export function openLoreEntry(entry: LoreEntry) {
  closeDialog();
  if (route.value.page !== "write") navigate(link("write"));
  showSidebar("lore");
  editing.value = entry;
}

const searchable = (entry: LoreEntry) =>
  [entry.title, entry.type, entry.content_md, entry.secrets_md, entry.aliases, entry.triggers.keywords].join("\n");

/** Lists and searches the lorebook, in the sidebar. */
export function LorePanel() {
  const entries = useRemote(() => unwrap(api.GET("/api/v1/lorebook/entries")) as Promise<LoreEntry[]>);
  const query = useSignal("");
  return (
    <div class="panel">
      <div class="bar">
        <SearchBox label="Search the lorebook" value={query} />
        <Button icon="plus" onClick={() => (editing.value = "new")}>
          New
        </Button>
        <Button icon="import" label="Import a lorebook" onClick={() => (importing.value = true)} />
      </div>
      <Loaded remote={entries}>
        {(all) => {
          const found = all.filter((entry) => contains(searchable(entry), query.value));
          if (!found.length) {
            return (
              <EmptyState title={all.length ? "No entry matches" : "The lorebook is empty"}>
                <p>An entry is given to the model in each scene that mentions it. Its secrets never are.</p>
              </EmptyState>
            );
          }
          return (
            <>
              {!query.value && <InThisScene />}
              <Entries title={query.value ? "Found" : "All entries"} entries={found} />
            </>
          );
        }}
      </Loaded>
      {importing.value && <LoreImport onClose={() => (importing.value = false)} />}
      {editing.value && (
        <LoreEditor entry={editing.value === "new" ? null : editing.value} onClose={() => (editing.value = null)} />
      )}
    </div>
  );
}

/** Lists the entries that the scene at the cursor triggers. It updates when the typing pauses. */
function InThisScene() {
  const live = useComputed(() => {
    const scene = draft.value?.scenes.value[draft.value.scene.value - 1];
    return scene?.prose ?? "";
  }).value;
  const text = useSignal(live);
  useEffect(() => {
    const timer = setTimeout(() => (text.value = live), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [live]);
  const body = { text: text.value, chapter: draft.value?.number };
  const triggered = useRemote(() => unwrap(api.POST("/api/v1/lorebook/triggered", { body })), [text.value]);
  return (
    <Loaded remote={triggered}>
      {({ entries, left_out }) => (
        <>
          <Entries title="In this scene" entries={entries as LoreEntry[]} />
          {!entries.length && <p class="muted">This scene triggers no entry.</p>}
          {left_out.slice(0, 5).map(({ title, reason }) => (
            <p key={title} class="muted">
              Left out: {title} ({reason})
            </p>
          ))}
        </>
      )}
    </Loaded>
  );
}

function Entries({ title, entries }: { title: string; entries: LoreEntry[] }) {
  return (
    <section class="entries" aria-label={title}>
      <h3 class="eyebrow">
        {title} · {entries.length}
      </h3>
      <Paged items={entries} size={50}>
        {(shown) => shown.map((entry) => <Entry key={entry.id} entry={entry} />)}
      </Paged>
    </section>
  );
}

function Entry({ entry }: { entry: LoreEntry }) {
  return (
    <button type="button" class={classNames("entry", !entry.enabled && "off")} onClick={() => (editing.value = entry)}>
      <span class="name">
        <i class={`dot ${entry.type}`} title={entry.type} />
        <b>{entry.title}</b>
        {entry.locked && <span class="tag">Always</span>}
        {!entry.enabled && <span class="tag">Off</span>}
        {entry.secrets_md && (
          <span class="tag secret">
            <Icon name="hidden" /> Secret
          </span>
        )}
      </span>
      <span class="gist">{entry.content_md.slice(0, 200)}</span>
    </button>
  );
}
