"""What is kept between commands, or worked out from a change alone, must equal what comes from scratch."""

import os
import shutil
import time

import pytest

from core.book.outline_text import splice_outline
from core.book.story_format import parse_story_file, render_story_file
from core.book.yaml_text import read_yaml
from core.continuity.checks.run_checks import run_checks
from core.storage.content import ContentManager
from core.story.plan import Act, Bible, ChapterEntry, Story
from core.sync.findings import all_findings
from tests.support.book import Book
from tests.support.copies import fork, united
from tests.support.git import clone, commit, git, pull
from tests.support.tale import EYES, FINDS, SPEAKS, UNLOCKS, edit, path

WRONG_DAY = "It was Monday, 4 July 1876."


def kept_findings(book):
    """The findings as kept, after making sure that the checks give the same now."""
    with book.open() as project:
        fresh = run_checks(project.check_inputs.book(project.story.load()))
        assert all_findings(project) == all_findings(project) == fresh
    return {(each.check_type, each.location.chapter) for each in fresh if each.severity != "info"}


@pytest.mark.slow
def test_kept_findings_follow_edits_moves_reverts_facts_the_bible_and_a_merge(tale):
    assert kept_findings(tale) == set()
    other = fork(tale, "other")
    edit(tale, 3, UNLOCKS, WRONG_DAY)
    tale.ok("sync", "--no-model")
    assert kept_findings(tale) == {("timeline", 3)}

    tale.ok("chapter", "move", 3, 2)
    assert kept_findings(tale) == {("timeline", 2)}
    tale.ok("revert", 2, 1)
    assert kept_findings(tale) == set()

    tale.ok("canon", "add", "Ilse Brandt", "eye_colour", "green", "--at", 0)
    assert kept_findings(tale) == {("character_state", 1)}
    tale.ok("review", "undo")
    assert kept_findings(tale) == set()

    edit(other, 1, FINDS, WRONG_DAY)
    other.ok("sync", "--no-model")
    merged = united(tale, other, "merged")
    (merged.root / ".saga/cache.db").write_bytes((tale.root / ".saga/cache.db").read_bytes())
    merged.ok("sync", "--no-model")
    assert kept_findings(merged) == {("timeline", 1)}

    merged.edit("story/bible.yaml", "language: English", "language: Chinese")
    merged.ok("sync", "--no-model")
    assert ("voice", 1) in kept_findings(merged)


@pytest.mark.slow
def test_kept_findings_follow_a_git_merge_a_checkout_and_a_restore(tale, tmp_path):
    laptop = clone(tale)
    edit(tale, 3, UNLOCKS, WRONG_DAY)
    tale.ok("sync", "--no-model")
    laptop.ok("canon", "add", "Ilse Brandt", "eye_colour", "green", "--at", 0)
    assert (kept_findings(tale), kept_findings(laptop)) == ({("timeline", 3)}, {("character_state", 1)})
    tale.ok("backup", tmp_path / "backup")
    commit(tale)
    commit(laptop)

    assert pull(tale, laptop) == pull(laptop, tale) == []
    assert kept_findings(tale) == kept_findings(laptop) == {("timeline", 3), ("character_state", 1)}
    tale.ok("restore", tmp_path / "backup", tmp_path / "restored")
    shutil.copy(tale.root / ".saga/cache.db", tmp_path / "restored/.saga")
    assert kept_findings(Book(tmp_path / "restored")) == {("timeline", 3)}
    git(tale, "checkout", "HEAD~2")
    assert kept_findings(tale) == set()


@pytest.mark.parametrize("damage", [lambda data: b"Damaged." * 200, lambda data: data.replace(b"Monday", b"Sunday")])
def test_a_damaged_cache_is_made_again(tale, damage):
    edit(tale, 3, UNLOCKS, WRONG_DAY)
    assert [each["evidence"] for each in tale.json("sync", "--no-model")["findings"]] == [[WRONG_DAY]]
    found, cache = tale.json("check"), tale.root / ".saga/cache.db"
    cache.write_bytes(damage(cache.read_bytes()))

    assert tale.json("check") == found
    assert b"Monday" in cache.read_bytes()


@pytest.mark.slow
def test_impact_has_only_the_conflicts_that_a_change_brings(tale):
    edit(tale, 3, SPEAKS, "Ilse Brandt had green eyes.")
    edit(tale, 1, EYES, "The rain went on.")
    tale.ok("sync")
    edit(tale, 2, "Peter Quill lit the lamp.", WRONG_DAY)
    tale.ok("sync", "--no-model")

    reverted = tale.json("revert", 1, 1)
    assert [(each["check_type"], each["evidence"][1]) for each in reverted["impact"]] == [("character_state", EYES)]
    assert reverted["findings"] == []

    edit(tale, 1, FINDS, f"The rain went on.\n\n{FINDS}")
    edit(tale, 2, WRONG_DAY, f"The rain went on.\n\n{WRONG_DAY}")
    synced = tale.json("sync", "--no-model")
    assert synced["impact"] == synced["findings"] == []


@pytest.mark.slow
def test_an_edit_that_keeps_a_files_size_and_time_is_found(tale):
    with tale.open() as project:
        project.story.save_matter({f"note_{number}": "Enough files." for number in range(24)})
        project.working_files.publish()
    time.sleep(2.1)  # Only then are the files' checksums kept.
    assert tale.json("status")["edited"] == []
    assert b"chapter_001" in (tale.root / ".saga/cache.db").read_bytes()
    was = path(tale, 1).stat()
    edit(tale, 1, "grey eyes", "blue eyes")
    os.utime(path(tale, 1), ns=(was.st_atime_ns, was.st_mtime_ns))

    assert tale.json("status")["edited"] == ["chapters/chapter_001.md"]
    assert fork(tale, "copy").json("status")["edited"] == ["chapters/chapter_001.md"]


def test_a_store_that_only_searches_its_catalog_numbers_as_one_that_has_read_it(tmp_path):
    first = ContentManager(tmp_path)
    refs = [first.save_text(f"Text {n}.", "draft", name) for n in range(3) for name in ("a", "a_v1", "ab")]
    (tmp_path / refs[6]["path"]).unlink()
    first.update_catalog({refs[6]["path"]: None})

    second = ContentManager(tmp_path)
    assert [second.save_text("New.", "draft", name)["version"] for name in ("a", "a_v1", "b")] == [4, 4, 1]
    assert second.listed_checksums() == ContentManager(tmp_path).listed_checksums()
    assert second.removed_paths() == {refs[6]["path"]}


def outline(*entries):
    return Story(bible=Bible(), cast=(), acts=(Act(),), chapters=entries)


def entry(key, **fields):
    synopsis = f"In part {key}, 雨 falls: “no” isn't #1, and the boats stay in all day.\nThen it stops." * (key % 3)
    return ChapterEntry(id=key, scene_lengths=(800, 900), **{"title": str(key), "synopsis": synopsis} | fields)


def test_a_long_outline_is_changed_entry_by_entry_and_reads_the_same_in_both_parsers():
    was = outline(*map(entry, range(1, 61)))
    text = render_story_file("outline", was).replace("  - id: 3\n", "  # Too slow?\n  - id: 3  # mine\n") + "# End\n"
    first, _, third, *rest = was.chapters
    changed = entry(3, title="A: b")
    story = outline(changed, first, entry(10**10 + 1), *rest)

    spliced = splice_outline(text, was, story)
    assert parse_story_file("outline", spliced, (), 1)["chapters"] == story.chapters
    assert "chapters:\n  # Too slow?\n  - id: 3  # mine\n" in spliced
    assert "  - id: 10000000001\n" in spliced
    assert spliced.endswith(text[text.index("  - id: 4\n") :])
    assert splice_outline(spliced, story, outline(third, first, *rest)).count("\n") < spliced.count("\n")
    fast, slow = (read_yaml("f", spliced + end, just_edited=True) for end in ("", "#\tA tab rules out libyaml.\n"))
    assert fast == slow


@pytest.mark.parametrize(
    "chapters",
    [
        "chapters:\n- {id: 1, scene_lengths: [800]}\n- {id: 2, scene_lengths: [800]}\n",
        "chapters: [{id: 1, scene_lengths: [800]}, {id: 2, scene_lengths: [800]}]\n",
        "chapters:\n  - {id: 1, scene_lengths: &usual [800]}\n  - {id: 2, scene_lengths: *usual}\n",
        "chapters:\n  -\n    id: 1\n    scene_lengths: [800]\n  - {id: 2, scene_lengths: [800]}",
        "chapters:\n  - id: 1\n  - synopsis: |+\n      Rain.\n      # Not a note\n\n",
        'chapters:\n  - id: 1\n    title: "A\n  # b"\n  - id: 2\n    title: "C\n  # d"\n',
        "chapters:\n  - id: 1\n  - id: 2\nacts:\n  - title: One\n",
    ],
)
def test_an_outline_in_any_layout_can_be_reordered(chapters):
    was = Story(bible=Bible(), cast=(), **parse_story_file("outline", chapters, (), 1))
    story = was.model_copy(update={"chapters": (was.chapters[1], was.chapters[0], entry(7))})

    text = render_story_file("outline", story, chapters, was)
    assert parse_story_file("outline", text, (), 9)["chapters"] == story.chapters
