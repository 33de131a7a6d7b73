"""Copying a book, and joining two copies' text records as a plain union of files and lines."""

import random
import re
import shutil

from tests.support.book import Book
from tests.support.comparing import files

JOURNAL = ".saga/journal.jsonl"
LINE_FILES = (JOURNAL, ".saga/calls.jsonl", ".saga/checksums.txt", ".saga/journal.head", ".saga/calls.head")
LOCAL = re.compile(r"\.(db|db-wal|db-shm|lock)$")


def fork(book, name):
    return Book(shutil.copytree(book.root, book.root.with_name(name)))


def drop_databases(book):
    for database in book.root.glob(".saga/*.db*"):
        database.unlink()


def united(ours, theirs, name, seed=0):
    """Their two `.saga/` folders in one, with the lines shuffled and the shared ones doubled, and no working file."""
    mine, other = (
        {p: data for p, data in files(each.root).items() if p.startswith(".saga/")} for each in (ours, theirs)
    )
    clashes = [p for p in mine.keys() & other.keys() if mine[p] != other[p] and not LOCAL.search(p)]
    assert set(clashes) <= set(LINE_FILES)
    merged = Book(ours.root.with_name(name))
    for each, data in (mine | other).items():
        if each in LINE_FILES:
            lines = (mine.get(each, b"") + other.get(each, b"")).splitlines(keepends=True)
            data = b"".join(random.Random(seed).sample(lines, len(lines)))
        if not LOCAL.search(each):
            (merged.root / each).parent.mkdir(parents=True, exist_ok=True)
            (merged.root / each).write_bytes(data)
    return merged
