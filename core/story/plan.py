"""The plan of a book: bible, cast, acts, chapters, threads and scene cards. A blank field is one not yet planned."""

from operator import not_
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from core.story.base import Frozen
from core.text.numbers import ungrouped

MAX_CHAPTERS = 5_000
MAX_SCENES = 20
MIN_SCENE_LENGTH = 20
MAX_SCENE_LENGTH = 10_000
MAX_NOTE = 2_000
MAX_THREADS = 200
MOST_SHEETS = 16
"""How many of an imported cast get a sheet in story/characters.yaml. The rest are in the canon all the same."""

Text = Annotated[str, StringConstraints(strip_whitespace=True)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
SceneLength = Annotated[int, Field(ge=MIN_SCENE_LENGTH, le=MAX_SCENE_LENGTH), BeforeValidator(ungrouped)]
ChapterNumber = Annotated[int, Field(ge=1, le=MAX_CHAPTERS), BeforeValidator(ungrouped)]
Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_NOTE)]
BibleField = Literal["title", "premise", "genre", "style", "point_of_view", "tense", "synopsis", "world_rules"]


class Bible(Frozen):
    """What holds for the whole book, as in story/bible.yaml. Planning leaves the fields in `locked` alone."""

    title: Text = ""
    author: Text = Field("", exclude_if=not_)
    """The name on an export's title page."""
    premise: Text = ""
    language: Name = "English"
    genre: Text = ""
    style: Text = ""
    point_of_view: Text = ""
    tense: Text = ""
    synopsis: Text = ""
    world_rules: tuple[Text, ...] = ()
    locked: tuple[BibleField, ...] = ()
    ongoing: bool = False
    """Whether the book goes on after the outline's last chapter."""
    notes: Text = ""
    voice_sample: Text = ""
    """Prose of the author's, whose manner every scene takes on."""
    previously: Text = Field("", exclude_if=not_)
    """In a sequel, how the book before it ended."""

    @property
    def blanks(self) -> list[str]:
        """The fields that planning should fill. World rules are asked for once, since a story may have none."""
        wanted = ["premise", "genre", "synopsis", "title", "style", "point_of_view", "tense"]
        blanks = [name for name in wanted if not getattr(self, name) and name not in self.locked]
        if "synopsis" in blanks and not self.world_rules and "world_rules" not in self.locked:
            blanks.append("world_rules")
        return blanks


class Character(Frozen):
    """A character sheet. `arc` tells what is to come, so only planning reads it."""

    name: Name
    aliases: tuple[Name, ...] = ()
    role: Text = ""
    description: Text = ""
    voice: Text = ""
    want: Text = ""
    arc: Text = ""


class Act(Frozen):
    """A run of chapters with one summary. Each `ChapterEntry` names its act by number."""

    title: Text = ""
    summary: Text = ""


class ChapterEntry(Frozen):
    """A chapter's place in the outline. Its number is its place in the list; its id never changes."""

    id: Annotated[int, Field(ge=1, le=10**15)]
    act: Annotated[int, Field(ge=1)] = 1
    title: Text = ""
    synopsis: Text = ""
    scene_lengths: Annotated[tuple[SceneLength, ...], Field(min_length=1, max_length=MAX_SCENES)]
    notes: tuple[Text, ...] = Field((), exclude_if=not_)
    notes_onward: tuple[Text, ...] = Field((), exclude_if=not_)
    """The author's direction for this chapter and all that follow it."""


class Clue(Frozen):
    """Something that one chapter shows, and that a thread's reveal rests on. Planning places one with no chapter."""

    chapter: ChapterNumber | None = Field(None, exclude_if=not_)
    clue: Annotated[Line, StringConstraints(min_length=1)]


class Discovery(Frozen):
    """Someone learns a secret in the course of a chapter, whether the reader does or not."""

    chapter: ChapterNumber
    who: Name


class PlannedThread(Frozen):
    """A thread that the author means to run, as in story/threads.yaml: a secret, or without `truth` a plain set-up."""

    name: Name
    truth: Line = Field("", exclude_if=not_)
    known_to: tuple[Name, ...] = Field((), exclude_if=not_)
    """Who knows the truth when the book opens."""
    learns: tuple[Discovery, ...] = Field((), exclude_if=not_)
    clues: tuple[Clue, ...] = Field((), exclude_if=not_)
    reveal: ChapterNumber | Literal["later"] | None = Field(None, exclude_if=not_)
    """The chapter that tells the truth or pays the thread off. `later` is none that is planned yet."""
    payoff: Line = Field("", exclude_if=not_)

    @property
    def outcome(self) -> str:
        """What the chapter of the reveal must show."""
        return " ".join(filter(None, (self.truth, self.payoff))) or self.name

    @property
    def reveal_chapter(self) -> int:
        """The chapter of the reveal, or a number past any chapter if it has none."""
        return self.reveal if isinstance(self.reveal, int) else MAX_CHAPTERS + 1

    @property
    def has_blanks(self) -> bool:
        return self.reveal is None or any(clue.chapter is None for clue in self.clues)


class Story(Frozen):
    """The whole plan of a book, as the files in story/ hold it."""

    bible: Bible
    cast: tuple[Character, ...]
    acts: tuple[Act, ...]
    chapters: tuple[ChapterEntry, ...]
    threads: tuple[PlannedThread, ...] = Field((), exclude_if=not_)

    def ends_with(self, chapter: int) -> bool:
        """Whether that chapter is the book's last."""
        return chapter == len(self.chapters) and not self.bible.ongoing

    def with_bible(self, **changes: object) -> "Story":
        """Return a copy whose bible has these changes."""
        return self.model_copy(update={"bible": self.bible.model_copy(update=changes)})

    def with_chapter(self, number: int, **changes: object) -> "Story":
        """Return a copy in which one chapter's entry has these changes."""
        entry = self.chapters[number - 1].model_copy(update=changes)
        return self.model_copy(update={"chapters": (*self.chapters[: number - 1], entry, *self.chapters[number:])})

    def direction(self, chapter: int) -> list[str]:
        """Return the author's notes that apply to a chapter."""
        standing = [note for entry in self.chapters[:chapter] for note in entry.notes_onward]
        return [*standing, *self.chapters[chapter - 1].notes]

    @property
    def is_planned(self) -> bool:
        """Whether nothing is left for the planning of the whole book to fill in."""
        return (
            not self.bible.blanks
            and bool(self.cast)
            and all(character.description for character in self.cast)
            and all(act.summary for act in self.acts)
            and all(chapter.synopsis for chapter in self.chapters)
            and not any(thread.has_blanks for thread in self.threads)
        )


class ChapterOutline(Frozen):
    """What happens in a chapter: for each scene, the beats that belong to it and to no other."""

    scenes: tuple[tuple[str, ...], ...]
    placed: tuple[tuple[str, int], ...] = Field((), exclude_if=not_)
    """The chapter's clues and reveals, each with the number of the scene that is to have it."""


class SceneCard(Frozen):
    """The plan of one scene. Of an imported scene, only the id, the people and the length are known."""

    id: str
    viewpoint: str = ""
    characters: tuple[str, ...] = ()
    location: str = ""
    time: str = ""
    flashback: bool = False
    conflict: str = ""
    turning_point: str = ""
    beats: tuple[str, ...] = ()
    clues: tuple[str, ...] = Field((), exclude_if=not_)
    reveals: tuple[str, ...] = Field((), exclude_if=not_)
    """With `clues`, this scene's share of what story/threads.yaml plans for the chapter."""
    target_length: Annotated[int, BeforeValidator(ungrouped)]
    edited: bool = Field(False, exclude_if=not_)
    """Whether the scene has been changed since it was written to this card."""

    @property
    def text(self) -> str:
        """All that the card says, for finding the names and keywords in it."""
        told = [self.location, self.time, self.conflict, self.turning_point, *self.beats, *self.clues, *self.reveals]
        return "\n\n".join([*self.characters, *told])
