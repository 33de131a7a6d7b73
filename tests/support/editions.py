"""Books with given prose, for exporting."""

import struct
import zlib

from core.story.language import guess_language
from tests.support.shelf import accept_chapter

FORMS = ("md", "txt", "epub", "docx")

ENGLISH = {
    "The Ledger": ["Mara read the *Gannet’s* log.\n\nIt was **not** her hand.", "The tide turned."],
    "Notes": ["Chapter 9\n\nTHE END\n\n*Low water,*\n*slow water*\nand ***no* way** home."],
}
CHINESE = {"第一章 灯塔": ["林岚说：*“灯灭了。”*她没有回头。\n\n海水退了。", "天亮了。"], "沉船": ["船回来了。"]}
AWKWARD = {
    "<b>R&D</b> #": ['<script>alert("x")</script> &amp; &nbsp; ]]> \\<!-- so --> {{ 1 }}\n\n- one\n\n1. [a](b) `c` \\'],
    "Bell\x07\x1b[31m": ["Nul\x00 and\x0b tab\x08\ufffe.\n\n# Not a heading\n\n> f**k, s**t, 2 * 3, \\*a\\* and a_b_c"],
}


def shelve(book, chapters):
    """Titles and scenes go straight into the store, control characters and all."""
    book.start("--title", "Low Water", "--language", guess_language("".join(chapters)), chapters=len(chapters))
    with book.open() as project:
        for number, (title, scenes) in enumerate(chapters.items(), 1):
            accept_chapter(project, number, scenes, "", title=title)
        project.working_files.publish()
    return book


def png():
    """One grey pixel."""
    chunks = {b"IHDR": struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0), b"IDAT": zlib.compress(b"\0\x80"), b"IEND": b""}
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks.items()
    )
