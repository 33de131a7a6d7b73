"""Put counts and lists of numbers into words, for messages."""

from collections.abc import Sequence
from itertools import groupby


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """Give a number with its noun, as in "3 chapters"."""
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


def numbered(noun: str, numbers: Sequence[int], to: str = " to ") -> str:
    """Name things by their rising numbers, as in "line 4" or "lines 2, 7 to 9"."""
    return f"{noun}{'s' * (len(numbers) > 1)} {', '.join(number_ranges(numbers, to))}"


def number_ranges(numbers: Sequence[int], to: str = "–") -> list[str]:
    """Shorten each run of consecutive numbers to its ends, as in ["2", "7–9"]."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return [str(run[0]) if len(run) == 1 else f"{run[0]}{to}{run[-1]}" for run in runs]
