"""Every word of a manuscript is in the book or is named and kept, and no private word reaches a reader."""

from random import Random

import pytest

from core.formats.importing import read_manuscript
from core.formats.importing.comment_places import chapter_file
from core.formats.importing.left_out import LeftOut, left_out_files
from core.storage.files import MAX_TEXT_BYTES
from core.story.chapter import split_chapter
from tests.support.marked_manuscripts import FORMATS, MARKED_WORD, Writer

SEEDS = 10


def marked(texts, kinds="spk"):
    return [word for text in texts for word in MARKED_WORD.findall(text) if word[0] in kinds]


@pytest.mark.parametrize("form", FORMATS)
def test_no_word_is_lost_and_none_leaks(tmp_path, form):
    for seed in range(SEEDS):
        writer, folder = Writer(Random(seed), is_wild=seed % 2), tmp_path / str(seed)
        folder.mkdir()
        book = read_manuscript(FORMATS[form](folder, writer))
        files = [chapter_file(each.title, each.scenes, each.comments, each.header) for each in book.chapters]
        prose = [text for file in files for title, scenes in [split_chapter(file)] for text in (title, *scenes)]
        matter, kept = [book.front_matter, book.back_matter], left_out_files(book.left_out)[0].values()

        assert not set(writer.words) - set(marked([*files, *matter, *kept])), seed
        assert not marked([*prose, *matter], "p"), seed
        assert all(item.what and item.reason for item in book.left_out)
        if not seed % 2:
            assert marked(prose, "s") == marked(writer.words, "s"), seed


@pytest.mark.slow
def test_what_is_left_out_is_reported_kept_and_backed_up_but_not_exported(book, tmp_path):
    writer = Writer(Random(0), is_wild=False)
    source = FORMATS["folder"](tmp_path, writer)
    preview, shown = book.json("import", source, "--dry-run"), book.ok("import", source, "--no-model").out
    named = {item["what"]: item["kept_in"] for item in preview["left_out"]}
    assert named["ch1_old.md"] == "story/left_out.md"
    assert all(name in shown for name in ("ch1_old.md", "Makefile", "story/left_out.md"))

    book.ok("export", tmp_path / "out.md")
    exported = [(tmp_path / "out.md").read_text()]
    assert (marked(exported, "s"), marked(exported, "p")) == (marked(writer.words, "s"), [])

    book.ok("backup", tmp_path / "backup")
    book.ok("restore", tmp_path / "backup", tmp_path / "again")
    restored = [path.read_text() for name in ("chapters", "story") for path in (tmp_path / "again" / name).iterdir()]
    assert set(marked(restored)) == set(writer.words)


def test_much_text_is_kept_in_files_that_other_commands_can_read():
    text = "🌊🌊🌊🌊 " * 500_000
    files, places = left_out_files([LeftOut("old.md", "it is old", text), LeftOut("a.png", "it is a picture")])
    assert (list(files), places) == (["left_out", "left_out_2"], ["left_out", ""])
    assert max(len(file.encode()) for file in files.values()) <= MAX_TEXT_BYTES
    assert sum(file.count("🌊🌊🌊🌊") for file in files.values()) == 500_000
