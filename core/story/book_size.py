"""Work out how many acts, chapters and scenes an outline has, and each scene's length.

Code does this, and not the model, so that no chapter can be skipped.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, count, pairwise
from statistics import median

from core.advice import advice
from core.errors import InputError
from core.story.plan import MAX_CHAPTERS, MAX_SCENE_LENGTH, MAX_SCENES, MIN_SCENE_LENGTH, Act, ChapterEntry, Story

DEFAULT_CHAPTERS = 12
DEFAULT_SCENES = 3
DEFAULT_WORDS = 1_000
_CHAPTERS_AN_ACT = 25
_MOST_ALLOTTED_ACTS = 12


@dataclass(frozen=True)
class BookSize:
    """The size that the author asked for. `words` is for one scene, `length` for the whole book."""

    chapters: int | None = None
    scenes: int | None = None
    words: int | None = None
    length: int | None = None


def blank_outline(shape: BookSize) -> tuple[ChapterEntry, ...]:
    """Make an outline of that size with no synopses. With `length`, scenes vary and add up to it exactly."""
    _require("--chapters", shape.chapters, 1, MAX_CHAPTERS)
    _require("--scenes", shape.scenes, 1, MAX_SCENES)
    _require("--words", shape.words, MIN_SCENE_LENGTH, MAX_SCENE_LENGTH)
    _require("--length", shape.length, MIN_SCENE_LENGTH, MAX_CHAPTERS * MAX_SCENE_LENGTH)
    scenes, words = shape.scenes or DEFAULT_SCENES, shape.words or DEFAULT_WORDS
    if shape.length is None:
        chapters = shape.chapters or DEFAULT_CHAPTERS
        lengths = [words] * (chapters * scenes)
    else:
        chapters = shape.chapters or min(MAX_CHAPTERS, max(1, round(shape.length / (scenes * words))))
        scenes = shape.scenes or min(MAX_SCENES, max(1, round(shape.length / (chapters * words))))
        lengths = _varied(shape.length, chapters * scenes)
    return tuple(
        ChapterEntry(id=index + 1, act=act, scene_lengths=tuple(lengths[index * scenes : (index + 1) * scenes]))
        for index, act in enumerate(_acts(chapters))
    )


def usual_scene_lengths(chapters: Sequence[ChapterEntry]) -> tuple[int, ...]:
    """Return the scene lengths of a chapter that is about as long as the usual one of these."""
    usual = int(median(sum(chapter.scene_lengths) for chapter in chapters))
    scenes = max(1, round(usual / DEFAULT_WORDS))
    return clamp_scene_lengths([usual // scenes] * scenes)


def extend_outline(story: Story, count: int, first_id: int, *, new_act: bool) -> Story:
    """Add `count` blank chapters at the end, each about as long as the book's usual chapter."""
    _require("--count", count, 1, MAX_CHAPTERS - len(story.chapters))
    acts = (*story.acts, Act()) if new_act else story.acts
    act, lengths = len(acts) if new_act else story.chapters[-1].act, usual_scene_lengths(story.chapters)
    added = (ChapterEntry(id=first_id + index, act=act, scene_lengths=lengths) for index in range(count))
    return story.model_copy(update={"acts": acts, "chapters": (*story.chapters, *added)})


def resize_outline(story: Story, chapters: int, written: int, first_id: int) -> Story:
    """Change the number of chapters, keeping the first `written` and the ending as they are.

    To grow, blank chapters are spread among those still to come. To shrink, their synopses are joined.
    """
    _require("--chapters", chapters, 1, MAX_CHAPTERS)
    if chapters < written:
        raise InputError(
            f"Chapter {written} is written, so the book cannot end at {chapters}. To remove a written "
            "chapter, " + advice("take its entry out of story/outline.yaml.", "delete it in the list of chapters.")
        )
    coming, wanted = story.chapters[written:], chapters - written
    if not coming:
        return extend_outline(story, wanted, first_id, new_act=True)
    entries, ids = list(story.chapters[:written]), count(first_id)
    if wanted < len(coming):
        ends = [len(coming) * index // wanted for index in range(1, wanted + 1)]
        entries += [join_entries(coming[start:end]) for start, end in pairwise([0, *ends])]
    else:
        gaps, more = max(1, len(coming) - 1), wanted - len(coming)
        for index, entry in enumerate(coming, gaps - len(coming) + 1):
            blanks = more * index // gaps - more * max(0, index - 1) // gaps
            act = entries[-1].act if entries else entry.act
            entries += [
                *(ChapterEntry(id=next(ids), act=act, scene_lengths=entry.scene_lengths) for _ in range(blanks)),
                entry,
            ]
    return story.model_copy(update={"chapters": tuple(entries)})


def join_entries(entries: Sequence[ChapterEntry]) -> ChapterEntry:
    """Return the first entry, with the synopses and the notes of them all."""
    notes = {
        name: tuple(note for entry in entries for note in getattr(entry, name)) for name in ("notes", "notes_onward")
    }
    return entries[0].model_copy(update={"synopsis": " ".join(entry.synopsis for entry in entries).strip(), **notes})


def clamp_scene_lengths(lengths: Sequence[int]) -> tuple[int, ...]:
    """Return the nearest scene lengths, and number of scenes, that an outline allows."""
    return tuple(min(MAX_SCENE_LENGTH, max(MIN_SCENE_LENGTH, size)) for size in lengths[:MAX_SCENES])


def _require(flag: str, value: int | None, least: int, most: int) -> None:
    if value is not None and not least <= value <= most:
        raise InputError(f"{flag} must be from {least:,} to {most:,}, and {value:,} is not.")


def _varied(total: int, count: int) -> list[int]:
    mean = total / count
    if not MIN_SCENE_LENGTH <= mean <= MAX_SCENE_LENGTH:
        raise InputError(
            advice(f"--length {total} over", f"A length of {total} over")
            + (
                f" {count:,} scenes leaves {mean:,.0f} for each, and a scene takes from {MIN_SCENE_LENGTH} "
                f"to {MAX_SCENE_LENGTH:,}. "
                + advice(
                    "Change --length, --chapters or --scenes.",
                    "Change the length, or the number of chapters or scenes.",
                )
            )
        )
    spread = max(0.0, min(0.35 * mean, mean - MIN_SCENE_LENGTH - 1, MAX_SCENE_LENGTH - mean - 1))
    dice = random.Random(total)
    swings = [dice.uniform(0.2, 1) * spread for _ in range(count // 2)]
    offsets = [*swings, *(-swing for swing in swings), *[0.0] * (count % 2)]
    dice.shuffle(offsets)
    ends = [round(end) for end in accumulate(mean + offset for offset in offsets)]
    return [end - start for start, end in pairwise([0, *ends])]


def _acts(chapters: int) -> list[int]:
    """Each chapter's act: a quarter, a half and a quarter, or equal acts in a very long book."""
    if chapters < 3:
        return [1] * chapters
    if chapters <= 3 * _CHAPTERS_AN_ACT:
        outer = max(1, round(chapters / 4))
        return [1] * outer + [2] * (chapters - 2 * outer) + [3] * outer
    acts = min(_MOST_ALLOTTED_ACTS, round(chapters / _CHAPTERS_AN_ACT))
    return [1 + index * acts // chapters for index in range(chapters)]
