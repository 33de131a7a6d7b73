"""Tells whether a book may be written to."""

import os
from pathlib import Path

from core.errors import ReadOnlyError
from core.storage.format_version import DATABASE
from core.storage.journal_lines import JOURNAL


def is_read_only(root: Path) -> bool:
    """Whether this user may not change the book's records."""
    return any(not os.access(root / path, os.W_OK) and (root / path).exists() for path in (".saga", JOURNAL, DATABASE))


def require_writable(root: Path) -> None:
    """Raise ReadOnlyError if the book is read-only."""
    if is_read_only(root):
        raise ReadOnlyError(root)
