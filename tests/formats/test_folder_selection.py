"""Which files of a plain folder are chapters."""

import pytest

from core.errors import InputError
from core.formats.importing import read_manuscript
from tests.support.manuscripts import ZH, A, B, C, scenes, titles
from tests.support.projects import write_files

OTHER = "Gulls followed the ferry as far as the bar and then turned back, as they did on every crossing of that year."
REDRAFT = A.replace("dawn", "noon")


def folder_of(tmp_path, files):
    return read_manuscript(write_files(tmp_path, files))


@pytest.mark.parametrize(
    ("story", "others"),
    [
        (["ch01.md", "ch02.md"], ["Makefile", "LICENSE-CC.txt", "README.en.md", "build", "prompts.txt", "Ports.md"]),
        (["Dawn.md", "License to Kill.md"], ["Makefile", "CHANGELOG.md", "Dawn old.md", "story_notes.txt"]),
        (["ch01_dawn.md", "ch02.md"], ["ch01_old.md", "ch02 copy 2.md", "outline_ch01.md", "ch02-notes.md"]),
        (["ch01.md", "ch02.md"], ["beats01.md", "beats02.md", "attic/ch01.md", "people/mara.md", "00_outline.md"]),
        (["01 Dawn.md", "02 Research.md"], ["99 Research.md", "_old-drafts/03.md"]),
        (["chapters/1.md", "chapters/2.md"], ["archives/1.md", "drafts/1.md", "3_feedback/1.md", "pitch.md"]),
        (["text/ch1.md", "text/ch2.md"], ["people/mara.md", "pitch.md"]),
        (["正文/第一章.txt", "正文/第二章.txt"], ["大纲/第一章.txt", "旧稿/第一章.txt", "随想/海.txt"]),
        (["第一章.txt", "第二章.txt"], ["第一章_旧.txt", "第二章大纲.txt", "地图.txt"]),
    ],
)
def test_what_lies_among_the_chapters_is_left_out_and_kept(tmp_path, story, others):
    book = folder_of(tmp_path, dict(zip(story, [A, B], strict=True)) | dict.fromkeys(others, C))
    assert (scenes(book), book.front_matter, book.back_matter) == ([A, B], "", "")
    assert {item.what: item.text for item in book.left_out} == dict.fromkeys(others, C)


@pytest.mark.parametrize(
    "names",
    [
        ["Part 1/ch1.md", "Part 1/ch2.md", "Part 2/ch1.md", "Part 2/ch2.md"],
        ["1 The Old Road/ch1.md", "1 The Old Road/ch2.md", "2 Home/ch1.md", "2 Home/ch2.md"],
        ["第一卷/第一章.txt", "第一卷/第二章.txt", "第二卷/第一章.txt", "第二卷/第二章.txt"],
        ["Land/ch1.md", "Land/ch2.md", "Sea/ch1.md", "Sea/ch2.md"],
        ["Land/ch1.md", "Land/ch2.md", "Sea/ch3.md", "Sea/ch4.md"],
        ["Prologue.md", "chapters/ch1.md", "chapters/ch2.md", "Epilogue.md"],
        ["ch1a.md", "ch1b.md", "ch2-1.md", "ch2-2.md"],
        ["drafts/ch1_draft.md", "drafts/ch2_draft.md", "drafts/ch3_v2.md", "drafts/ch4_final.md"],
        ["Arrival.md", "Friends.md", "Old Friends.md", "Room 101.md"],
    ],
    ids=lambda names: names[2],
)
def test_parts_and_halves_are_still_story(tmp_path, names):
    book = folder_of(tmp_path, dict(zip(names, [A, B, C, OTHER], strict=True)))
    assert (scenes(book), book.left_out) == ([A, B, C, OTHER], ())


@pytest.mark.parametrize(
    "files",
    [
        {"ch1.md": A, "ch1_v2.md": B},
        {"ch1.md": A, "ch1.txt": B},
        {"ch1.md": A, "ch1 from Ann.md": REDRAFT},
        {"Dawn.md": A, "Dawn (2).md": REDRAFT},
        {"mine/ch1.md": A, "mine/ch2.md": B, "anns/ch1.md": REDRAFT, "anns/ch2.md": C},
        {"draft1/ch1.md": A, "draft1/ch2.md": B, "draft2/ch1.md": C, "draft2/ch2.md": OTHER},
        {"novel.md": ZH * 40, "letters/1.md": A, "letters/2.md": B},
    ],
    ids=lambda files: list(files)[-1],
)
def test_where_the_current_version_is_unclear_the_author_must_choose(tmp_path, files):
    with pytest.raises(InputError, match=r"Move the one|mport only the"):
        folder_of(tmp_path, files)


def test_copies_outlines_and_the_compiled_book(tmp_path):
    one, two = f"# Chapter 1\n\n{A}", f"# Chapter 2\n\n{B}"
    others = {"1 (1).md": one, "2 sketch.md": "# Chapter 2\n\n- Nobody speaks.", "Low Water.md": f"{one}\n\n{two}"}
    book = folder_of(tmp_path, {"1.md": one, "2.md": two} | others)
    assert (titles(book), {item.what: item.text for item in book.left_out}) == (["Chapter 1", "Chapter 2"], others)


def test_hidden_files_and_links_are_named_but_not_copied(tmp_path):
    (tmp_path / "diary.txt").write_text(C)
    (tmp_path / "book").mkdir()
    (tmp_path / "book/2.txt").symlink_to(tmp_path / "diary.txt")
    book = folder_of(tmp_path / "book", {"1.txt": A, ".env": "KEY=1", "old/1.docx": "damaged"})
    assert scenes(book) == [A]
    assert {item.what: item.text for item in book.left_out} == {"2.txt": "", ".env": "", "old/1.docx": ""}
