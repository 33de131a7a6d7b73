"""Names, writes and reads snapshots. Each lists a book's files and their parts, and is written after all of those."""

import re
import secrets
from datetime import UTC, datetime
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from core.config import SETTINGS_FILE
from core.errors import ContentIntegrityError, InputError
from core.maintenance.backup.repository import BackupRepository
from core.maintenance.problems import is_working_path
from core.project import CHECKPOINTS
from core.storage.call_log import CALLS
from core.storage.database import DATABASE
from core.storage.files import checksum
from core.storage.journal_lines import JOURNAL
from core.storage.refs import CONTENT_PATH

PART_BYTES = 128 * 1024
"""Files are cut into parts, so that of a journal that grew or a database that changed only some are sent again."""
SMALL_FILES = (SETTINGS_FILE, ".saga/.gitignore", ".saga/.gitattributes")
_RECORDS = (JOURNAL, CALLS, DATABASE, CHECKPOINTS)
_MAX_BYTES = 256 * 1024 * 1024
_NAME = re.compile(r"snapshots/((\d{6,})-\d{8}T\d{6}Z-[0-9a-f]{4})")

Checksum = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class SnapshotFile(BaseModel):
    """One file in a snapshot. `parts` is empty if it fits in one."""

    size: Annotated[int, Field(ge=0)]
    checksum: Checksum
    parts: list[Checksum] = []


class Snapshot(BaseModel):
    """A book's files at one moment, by path.

    `book` is the checksum of the journal's first line, which tells one book from another.
    """

    name: str
    book: str
    files: dict[str, SnapshotFile]


def snapshot_names(repository: BackupRepository) -> list[str]:
    """List the snapshots, oldest first. They are ordered by number, since two machines' clocks may disagree."""
    found = (match for key in repository.keys_in("snapshots") if (match := _NAME.fullmatch(key)))
    return [match[1] for match in sorted(found, key=lambda match: (int(match[2]), match[1]))]


def next_name(names: list[str]) -> str:
    """Make a name for the snapshot that follows these."""
    number = int(names[-1].partition("-")[0]) + 1 if names else 1
    return f"{number:06}-{datetime.now(UTC):%Y%m%dT%H%M%SZ}-{secrets.token_hex(2)}"


def number_and_time(name: str) -> tuple[int, str]:
    """Return the number and the ISO time in a snapshot's name."""
    number, time, _ = name.split("-")
    return int(number), f"{time[:4]}-{time[4:6]}-{time[6:8]}T{time[9:11]}:{time[11:13]}:{time[13:15]}+00:00"


def write_snapshot(repository: BackupRepository, snapshot: Snapshot) -> int:
    """Store a snapshot's list of files. Returns the bytes uploaded."""
    repository.require_unchanged()
    return repository.put(f"snapshots/{snapshot.name}", snapshot.model_dump_json(exclude_defaults=True).encode())


def read_snapshot(repository: BackupRepository, name: str) -> Snapshot:
    """Load a snapshot. A backup may come from a stranger, so one that names any file but a book's own is refused."""
    damaged = ContentIntegrityError(f"Snapshot {number_and_time(name)[0]} in {repository.target.name} is damaged.")
    try:
        snapshot = Snapshot.model_validate_json(repository.get(f"snapshots/{name}", _MAX_BYTES) or b"")
    except ValidationError as error:
        repository.require_own(f"snapshots/{name}", _MAX_BYTES)
        raise damaged from error
    if snapshot.name != name or JOURNAL not in snapshot.files:
        raise damaged
    for path in snapshot.files:
        if not (path in (*SMALL_FILES, *_RECORDS) or CONTENT_PATH.fullmatch(path) or is_working_path(path)):
            raise InputError(f"The backup names {path!r}, which is no file of a book, so it was not used.")
    return snapshot


def fetch_file(repository: BackupRepository, file: SnapshotFile) -> bytes | None:
    """Download a file's parts and join them. Returns None unless every byte is right."""
    data = bytearray()
    for digest in file.parts or [file.checksum]:
        part = repository.get(repository.key_for(digest), PART_BYTES)
        if part is None or len(data) + len(part) > file.size:
            return None
        data += part
    return bytes(data) if checksum(bytes(data)) == file.checksum else None
