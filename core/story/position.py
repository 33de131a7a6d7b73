"""Places in the telling of a story."""

import re
from typing import NamedTuple

from core.errors import InputError

LAST_SCENE = 9_999
LAST_CHAPTER = 99_999


class Position(NamedTuple):
    """The end of a scene, by number. A read at a position sees that scene and all before it.

    Scene 0 is the moment before a chapter opens.
    """

    chapter: int
    scene: int = LAST_SCENE

    @classmethod
    def parse(cls, text: str, scene: int = LAST_SCENE) -> "Position":
        """Read `7:2`, or `7` with the given scene."""
        match = re.fullmatch(r"([0-9]{1,5})(?::([0-9]{1,4}))?", text.strip())
        if not match:
            raise InputError(f"{text!r} is not a place in the book. Give a chapter, like 7, or a scene, like 7:2.")
        return cls(int(match[1]), int(match[2] or scene))

    @classmethod
    def from_ordinal(cls, ordinal: int) -> "Position":
        """Return the position that has this `ordinal`."""
        return cls(*divmod(ordinal, LAST_SCENE + 1))

    @property
    def ordinal(self) -> int:
        """One number that sorts as positions do."""
        return self.chapter * (LAST_SCENE + 1) + self.scene

    @property
    def before(self) -> "Position":
        """The moment at which this scene opens."""
        return Position(self.chapter, self.scene - 1)


START = Position(0, 0)
END = Position(LAST_CHAPTER)


class Location(NamedTuple):
    """A paragraph's place in the book. All three numbers count from 1."""

    chapter: int
    scene: int
    paragraph: int

    @classmethod
    def parse(cls, place: str | None) -> "Location | None":
        """Read a location as it is written, or give None for any other place, such as a story file."""
        match = re.fullmatch(r"chapter_(\d+):scene_(\d+):paragraph_(\d+)", place or "")
        return cls(*map(int, match.groups())) if match else None

    def __str__(self) -> str:
        return f"chapter_{self.chapter}:scene_{self.scene}:paragraph_{self.paragraph}"


def require_scene(chapter: int, scene: int, count: int) -> None:
    """Raise InputError unless a chapter of `count` scenes has this one."""
    if not 1 <= scene <= count:
        raise InputError(f"Chapter {chapter} has no scene {scene}. It has scenes 1 to {count}.")
