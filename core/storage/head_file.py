"""Names the latest lines of a log in a small file beside it, such as `journal.head`.

Git changes the two files together, and damage changes one. So a log that lacks a line which its head names was cut
short, while one that agrees with its head is whole, even if it is older than the database remembers.
"""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from core.storage.files import checksum

_LARGEST = 64 * 1024


def head_path(log: Path) -> Path:
    return log.with_suffix(".head")


def read_head(log: Path) -> frozenset[str]:
    """Return the ids that the log's head names: after a merge, those of both copies. A damaged line is left out."""
    return parse_head(head_path(log))


def parse_head(path: Path) -> frozenset[str]:
    """Return the ids in a head file, or none if it is not there."""
    if path.is_symlink() or not path.is_file():
        return frozenset()
    with path.open("rb") as file:
        lines = file.read(_LARGEST).decode("latin-1").splitlines()
    return frozenset(name for line in lines if line == _line(name := line.partition(" ")[0]))


def write_head(log: Path, ids: Iterable[str]) -> None:
    """Name the log's latest lines, which are written already.

    A failure is passed over: the change has counted by now, and a head that is behind is brought up to date when the
    book is next opened.
    """
    temporary = log.with_name(f".{secrets.token_hex(8)}.tmp")
    with suppress(OSError):
        try:
            temporary.write_bytes("".join(f"{_line(name)}\n" for name in sorted(ids)).encode())
            temporary.replace(head_path(log))
        finally:
            temporary.unlink(missing_ok=True)


def _line(name: str) -> str:
    return f"{name} {checksum(name.encode())[:8]}"
