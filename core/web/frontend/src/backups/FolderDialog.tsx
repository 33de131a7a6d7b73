import { type Signal, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { api, unwrap } from "../api/client";
import { useRemote } from "../state/remote";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Loaded } from "../ui/Feedback";
import { counted } from "../ui/format";

interface Props {
  chosen: Signal<string>;
  /** The folder is for a backup to go to, and not one to read. */
  isNew?: boolean;
  onClose: () => void;
}

/** Looks through the folders of the computer that SAGA runs on, which a browser's own picker cannot name. */
export function FolderDialog({ chosen, isNew, onClose }: Props) {
  const path = useSignal<string | null>(null);
  const list = useRef<HTMLUListElement>(null);
  const view = useRemote(
    () => unwrap(api.GET("/api/v1/backups/folders", { params: { query: { path: path.value } } })),
    [path.value],
  );
  const here = view.data.value;
  useLayoutEffect(() => list.current?.querySelector("button")?.focus(), [here?.path]);
  const choice = isNew || here?.is_backup ? here?.for_backup : null;
  function choose() {
    chosen.value = choice ?? "";
    onClose();
  }
  return (
    <Dialog title="Choose a folder" onClose={onClose}>
      <div class="form">
        <Loaded remote={view}>
          {({ path: shown, parent, folders, unlisted = 0 }) => (
            <>
              <b>{shown ?? "This computer"}</b>
              <ul ref={list} class="folder-list">
                {[...(shown ? [{ name: "Back", path: parent }] : []), ...folders].map((each) => (
                  <li key={each.path}>
                    <Button
                      kind="quiet"
                      icon={shown && each.path === parent ? "up" : undefined}
                      onClick={() => (path.value = each.path)}
                    >
                      {each.name}
                    </Button>
                  </li>
                ))}
                {unlisted > 0 && <li class="muted">And {counted(unlisted, "other")}. Type the path to use one.</li>}
              </ul>
            </>
          )}
        </Loaded>
        <div class="actions">
          <span class="muted">
            {here?.is_backup
              ? "This folder holds a backup."
              : choice
                ? `It goes in ${choice}.`
                : "Open the backup’s folder."}
          </span>
          <Button kind="primary" disabled={!choice} onClick={choose}>
            Use this folder
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
