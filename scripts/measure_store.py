"""Write a book against a scripted model, and print its size before and after `saga gc`, and that of its backup."""

import argparse
import json
import os
import re
import tempfile
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

from core.storage.files import read_user_text
from core.text.paragraphs import paragraphs, sentences
from core.text.words import length
from tests.support.book import Book
from tests.support.server import Request, Server


def quoting(novel: Path) -> Callable[[Request], str]:
    """Make a drafter that cuts its scenes in turn from a real novel, so that they compress as prose does."""
    blocks = cycle(" ".join(block.split()) for block in paragraphs(read_user_text(novel)))

    def scene(request: Request) -> str:
        room, parts = int(re.findall(r"about (\d+) words", request.prompt)[-1]), []
        while room > 0:
            parts.append("")
            for sentence in sentences(next(blocks)):
                if room > 0:
                    parts[-1], room = f"{parts[-1]} {sentence}".strip(), room - length(sentence)
        return "\n\n".join(parts)

    return scene


def show(label: str, folder: Path) -> None:
    """Print a folder's size. A file with several names counts once."""
    files = [path.stat() for path in folder.rglob("*") if path.is_file()]
    once = {file.st_ino: file for file in files}.values()
    size, on_disk = sum(file.st_size for file in once), sum(file.st_blocks * 512 for file in once)
    print(f"| {label} | {len(files):,} | {size / 1e6:.1f} MB | {on_disk / 1e6:.1f} MB |", flush=True)


def measure(folder: Path, chapters: int, novel: Path) -> None:
    """Write a book, and print its sizes."""
    server, book = Server(), Book(folder / "book")
    server.on("draft", quoting(novel), always=True)
    models = {"OPENAI_BASE_URL": server.url, "SAGA_MODEL": "scripted", "SAGA_EMBEDDING_MODEL": "scripted"}
    os.environ.update(models, SAGA_CONTEXT_WINDOW="32000", SAGA_BACKUP_PASSPHRASE="", XDG_CONFIG_HOME=str(folder))
    book.root.mkdir(parents=True)
    book.start(chapters=chapters, scenes=3, words=500)
    words = json.loads(book.ok("write", "--json").out)["length"]
    server.close()

    print(f"{chapters} chapters, {words:,} words\n\n| | Files | Bytes | On disk |\n|---|---|---|---|")
    show("`chapters/` alone", book.root / "chapters")
    show("The book, as written", book.root)
    book.ok("gc")
    show("After `saga gc`", book.root)
    book.ok("gc", "--compress")
    show("After `saga gc --compress`", book.root)
    book.ok("backup", folder / "backup")
    show("Its backup", folder / "backup")
    book.ok("verify")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("novel", type=Path, help="a long English novel as plain text, which lends its prose")
    parser.add_argument("--chapters", type=int, default=100)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the book and its backup in this new folder")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measure(options.keep or Path(scratch), options.chapters, options.novel)
