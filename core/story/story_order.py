"""The order in which scenes happen in the story, as against the order in which they are told.

A scene's place is a fraction, so one can always be put between two others, and no other's place changes.
Scenes that happen at the same time have the same place.
"""

from collections.abc import Collection
from fractions import Fraction
from typing import Literal

Relation = Literal["after", "before", "during"]
Gap = Literal["unknown", "moments", "hours", "days", "weeks", "months", "years"]
"""How much time passes before a scene, since the one that happens just before it."""


def place_beside(anchor: Fraction, relation: Relation, taken: Collection[Fraction]) -> Fraction:
    """Return the place just after or before `anchor`, with none of `taken` between, or `anchor` itself."""
    if relation == "during":
        return anchor
    side = 1 if relation == "after" else -1
    beyond = [place for place in taken if (place > anchor if side > 0 else place < anchor)]
    if not beyond:
        return anchor + side
    near = min(beyond) if side > 0 else max(beyond)
    # The mediant lies between them as the mean does, and its digits do not double with each scene of a long flashback.
    return Fraction(anchor.numerator + near.numerator, anchor.denominator + near.denominator)


def is_beside(place: Fraction, anchor: Fraction, relation: Relation, taken: Collection[Fraction]) -> bool:
    """Whether `place` already stands so to `anchor`, with none of `taken` between."""
    if relation == "during":
        return place == anchor
    low, high = (anchor, place) if relation == "after" else (place, anchor)
    return low < high and not any(low < other < high for other in taken)
