"""What a scene's writer is told of the habits of the prose before it."""

from typing import NamedTuple


class Habits(NamedTuple):
    """Phrases that are wearing out, and how the last few scenes opened and closed, earliest first."""

    phrases: tuple[str, ...] = ()
    openings: tuple[str, ...] = ()
    closings: tuple[str, ...] = ()
