"""Measure a book's size on disk, and that of the same book as an earlier commit writes it."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

LAST_RELEASE = "aceea74"

_WRITE_BOOK = """
import pathlib, sys
from scripts.benchmark import write_book
write_book(pathlib.Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
"""


def disk_bytes(root: Path) -> int:
    """Add up the sizes of a folder's files. One with several names counts once."""
    files = (file.stat() for file in root.rglob("*") if file.is_file())
    return sum({status.st_ino: status.st_size for status in files}.values())


def disk_bytes_at_commit(commit: str, folder: Path, chapters: int, spare: int) -> int:
    """Unpack a commit of this repository, have its own benchmark write a book, and return that book's size."""
    print(f"Running the benchmark of {commit}", file=sys.stderr)
    source, books = folder.resolve() / f"source_{commit}", folder.resolve() / f"books_{commit}"
    packed = subprocess.run(
        ["git", "archive", commit], cwd=Path(__file__).parents[2], check=True, stdout=subprocess.PIPE
    )
    with tarfile.open(fileobj=io.BytesIO(packed.stdout)) as archive:
        archive.extractall(source, filter="data")
    command = [sys.executable, "-c", _WRITE_BOOK, books, str(chapters), str(spare)]
    subprocess.run(command, cwd=source, env=os.environ | {"PYTHONPATH": str(source)}, check=True)
    return disk_bytes(books / f"book_{chapters}")
