"""The author's corrections to how a manuscript is split."""

import pytest

from core.errors import InputError
from core.formats.importing import read_manuscript
from core.formats.importing.resplit import SplitOptions, resplit
from tests.support.projects import outline

TEXT = """# Chapter 1

Mara woke.

* * *

Day two

She walked <!-- too far? --> on.

# Chapter 2

She slept <!-- why? --> late.
"""


@pytest.fixture
def source(tmp_path):
    (path := tmp_path / "a.md").write_text(TEXT)
    return path


def test_comments_keep_their_places_through_a_split_and_a_join(source, book):
    book.ok("import", source, "--no-model", "--split-at", "DAY", "--join", 3)
    assert book.chapter(1) == "# Chapter 1\n\nMara woke.\n"
    assert book.chapter(2) == (
        "# Day two\n\nShe walked <!-- too far? --> on.\n\n* * *\n\nChapter 2\n\nShe slept <!-- why? --> late.\n"
    )


def test_scenes_and_matter_become_chapters(source):
    source.write_text(f"{TEXT}\n# Acknowledgements\n\nThanks.\n")
    split = resplit(read_manuscript(source), SplitOptions(matter_as_chapters=True, split_scenes=True))
    assert [title for title, *_ in outline(split)] == ["Chapter 1", "Chapter 1 (2)", "Chapter 2", "Closing"]
    assert ("Thanks." in split.chapters[-1].scenes[0], split.back_matter) == (True, "")


def test_a_correction_that_does_nothing_is_told(source):
    manuscript = read_manuscript(source)
    assert "nothing was split" in resplit(manuscript, SplitOptions(split_at="Night")).notices[-1]
    with pytest.raises(InputError, match="Chapter 3 cannot be joined"):
        resplit(manuscript, SplitOptions(join=(3,)))


def test_a_book_with_no_headings_is_no_longer_called_one_chapter(source):
    source.write_text("Day one.\n\nMara woke.\n\nday two, with rain and more.\n\nShe slept.\n")
    split = resplit(read_manuscript(source), SplitOptions(split_at="Day"))
    assert outline(split) == [("Day one.", "Mara woke."), ("day two, with rain and more.", "She slept.")]
    assert split.notices == ()
