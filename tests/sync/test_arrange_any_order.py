"""Random changes of structure lose no word, and undoing them all gives the book back."""

import random
import re
from collections import Counter

import pytest

from core.errors import InputError
from core.formats.chapter_text import ChapterText
from core.operations import arrange_chapters, arrange_scenes, canon
from core.operations.undo import list_changes, undo
from core.progress import Progress
from core.story.chapter import split_chapter
from tests.support.tale import path, proposal
from tests.sync.test_arrange import THREADS

STEPS = 12


def furnished(book):
    for number in range(1, 5):
        _, _, prose = book.chapter(number).partition("\n")
        prose = prose.replace(". ", f". <!-- note{number}a --> ", 1).replace("* * *", f"* * *\n\n%% note{number}b %%")
        path(book, number).write_text(f"---\nkey: note{number}c\n---\n\n# Chapter {number}: Salt\n{prose}")
    (book.root / "story/threads.yaml").write_text(THREADS)
    book.ok("sync", "--no-model")
    book.ok("chapter", "retitle", 5, "Chapter 5")
    book.ok("lore", "add", "Late", "--from-chapter", 3)
    book.ok("review", "reject", proposal(book, "Ilse Brandt has grey eyes")["id"])
    for place in ("2:1", "2:2", "3:2", "5:2"):
        book.ok("canon", "add", "Mara Voss", f"seen_at_{place.replace(':', '_')}", "yes", "--at", place)
    return book


def texts(project):
    return {slot.id: (project.root / slot.path).read_text() for slot in project.chapters.slots() if slot.version}


def words(*files):
    """Those of the prose, and the notes."""
    prose = (word for text in files for scene in split_chapter(text)[1] for word in scene.split())
    return Counter([*prose, *(note for text in files for note in re.findall(r"note\d\w", text))])


def everything(project):
    files = {file.name: file.read_text() for part in ("chapters", "story") for file in (project.root / part).iterdir()}
    return files, {fact["id"]: fact for fact in canon.facts(project)}, project.lore.entries()


def change_something(project, dice):
    """Returns the words that it added, and those that it deleted."""
    order, written, given = [slot.id for slot in project.chapters.slots()], texts(project), (project, Progress())
    any_chapter, side = dice.choice(order), dice.choice(["before", "after"])
    key = dice.choice(list(written) or order)
    scenes = ChapterText.parse(text := written.get(key, "")).scenes
    scene, gap = dice.randint(1, len(scenes) or 1), dice.choice([0, *(m.start() for m in re.finditer(r"\s", text))])
    match dice.randrange(13):
        case 0:
            arrange_chapters.insert_chapter(*given, side, any_chapter)
        case 1 | 2:
            arrange_chapters.move_chapter(*given, dice.choice(order), side, any_chapter)
        case 3:
            arrange_chapters.split_chapter_at(*given, key, dice.choice([gap, (scene, 1)]))
        case 4:
            arrange_chapters.join_chapters(*given, order[order.index(any_chapter) - 1], any_chapter)
        case 5:
            arrange_chapters.retitle_chapter(*given, key, f"Chapter {order.index(key) + 1}: Rope")
        case 6:
            arrange_chapters.delete_chapter(*given, any_chapter)
            return words(), words(written.get(any_chapter, ""))
        case 7:
            arrange_scenes.insert_scene(*given, key, scene, "A gull cried.")
            return words("A gull cried."), words()
        case 8 | 9:
            arrange_scenes.move_scene(*given, key, scene, any_chapter, dice.choice([1, None]))
        case 10:
            arrange_scenes.split_scene(*given, key, gap)
        case 11:
            arrange_scenes.join_scenes(*given, key, scene)
        case _:
            arrange_scenes.delete_scene(*given, key, scene)
            return words(), words(f"# Gone\n\n{scenes[scene - 1].text}" if len(scenes) > 1 else text)
    return words(), words()


@pytest.mark.slow
@pytest.mark.parametrize("seed", [4, 9])
def test_no_word_is_lost_and_all_can_be_undone(tale, seed):
    dice, states = random.Random(seed), []
    with furnished(tale).open() as project:
        while len(states) < STEPS:
            before, had, latest = everything(project), words(*texts(project).values()), list_changes(project)[:1]
            try:
                added, deleted = change_something(project, dice)
            except InputError:
                assert everything(project) == before
                continue
            assert words(*texts(project).values()) == had + added - deleted
            for slot in (slot for slot in project.chapters.slots() if slot.version):
                assert re.match(rf"Chapter {slot.number}\b", project.chapters.version(slot).title)
            acts = [entry.act for entry in project.story.load().chapters]
            assert (acts, set(acts)) == (sorted(acts), set(range(1, len(project.story.load().acts) + 1)))
            states += [before] * (list_changes(project)[:1] != latest)
        assert tale.run("verify").code == 0
        for state in reversed(states):
            label = undo(project, Progress()).label
            assert everything(project) == state, label
    assert tale.run("verify").code == 0
