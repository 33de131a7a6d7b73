"""Finds the copies that a synced folder makes of a file that two machines changed, and joins those of the records.

Each service adds to the name in its own way:

    journal (Ann's conflicted copy 2026-01-02).jsonl      Dropbox, Nextcloud
    journal_conflict-20260102-101500.jsonl                Nextcloud, ownCloud
    journal.sync-conflict-20260102-101500-ABCDEFG.jsonl   Syncthing
    journal-LAPTOP.jsonl                                  OneDrive
    journal 2.jsonl                                       iCloud
"""

import os
import re
from collections import defaultdict
from pathlib import Path

from core.advice import advice
from core.storage.call_log import CALLS
from core.storage.catalog import CATALOG
from core.storage.files import append_durably
from core.storage.head_file import head_path, parse_head, read_head, write_head
from core.storage.journal_history import JournalHistory
from core.storage.journal_lines import JOURNAL, has_valid_checksum, whole_lines
from core.storage.quarantine import Quarantine
from core.text.printable import printable

_ADDED = r"(?:[ -].+|\.sync-conflict-.+|_conflict-.+)"
_NAMES = {
    ".saga": rf"(journal|calls|checksums|book|search|checkpoints){_ADDED}(\.(?:jsonl|head|txt|db|db-wal|db-shm))",
    "chapters": rf"(chapter_[0-9]+[a-z]?){_ADDED}(\.md)",
    "story": rf"(bible|characters|outline|threads|front_matter|back_matter|left_out){_ADDED}(\.yaml|\.md)",
}


def conflicted_copies(root: Path, folder: str) -> dict[str, list[str]]:
    """List the conflicted copies in `.saga`, `chapters` or `story`, by the path of the file that they are copies of."""
    found = defaultdict(list)
    is_folder = (root / folder).is_dir() and not (root / folder).is_symlink()
    for name in sorted(os.listdir(root / folder)) if is_folder else ():  # noqa: PTH208 - for speed
        match = re.fullmatch(_NAMES[folder], name)
        if match and (copy := root / folder / name).is_file() and not copy.is_symlink():
            found[f"{folder}/{match[1]}{match[2]}"].append(f"{folder}/{name}")
    return dict(found)


def read_with_copies(root: Path, path: str) -> bytes:
    """Return the journal, the call log or the catalog, with the lines that only its conflicted copies have."""
    data = _read(root / path)
    added = _new_lines(root, path, data, conflicted_copies(root, ".saga").get(path, []))
    return data[: data.rfind(b"\n") + 1] + added if added else data


def join_conflicted_copies(root: Path) -> list[str]:
    """Add the lines of the records' copies to the records, and move all copies in `.saga/` aside. Returns notices.

    A database's copy holds nothing that the records lack. The caller keeps others from writing meanwhile.
    """
    found, quarantine, notices = conflicted_copies(root, ".saga"), Quarantine(root), []
    for path in (JOURNAL, CALLS, CATALOG):
        data = _read(root / path)
        if added := _new_lines(root, path, data, found.get(path, [])):
            append_durably(root / path, data.rfind(b"\n") + 1, added)
    for log in (JOURNAL, CALLS):
        if heads := found.get(head_path(Path(log)).as_posix()):
            write_head(root / log, read_head(root / log).union(*(parse_head(root / each) for each in heads)))
    for copy in found.get(JOURNAL, []):
        if _is_of_another_book(_read(root / JOURNAL), data := _read(root / copy)):
            notices.append(f"{printable(copy)} is the journal of another book, so it was not joined to this one.")
        elif JournalHistory.of_file(data).damaged:
            notices.append(
                f"{printable(copy)} has damaged lines, which could not be joined. "
                + advice("Run `saga verify`.", "Check the book under Book, in Backups.")
            )
    quarantine.move(*(copies := [copy for each in found.values() for copy in each]))
    if copies:
        names = printable(", ".join(copies))
        notices.append(
            f"Took in the synced folder's conflicted copies, and moved them to {quarantine.folder}/: {names}"
        )
    return notices


def _new_lines(root: Path, path: str, data: bytes, copies: list[str]) -> bytes:
    if not copies:
        return b""
    texts = [_read(root / copy) for copy in copies]
    texts = [text for text in texts if path != JOURNAL or not _is_of_another_book(data, text)]
    known, lines = set(whole_lines(data).values()), (line for text in texts for line in whole_lines(text).values())
    sound = (line for line in lines if path == CATALOG or has_valid_checksum(line))
    return b"".join(line for line in dict.fromkeys(sound) if line not in known)


def _is_of_another_book(journal: bytes, copy: bytes) -> bool:
    return len({JournalHistory.of_file(each).book for each in (journal, copy)} - {None}) > 1


def _read(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""
