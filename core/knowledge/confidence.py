"""The confidence that each outcome of checking a fact earns, with the reasons that the author is shown."""

from dataclasses import dataclass

SURE = 0.9
"""What the default threshold approves."""


@dataclass(frozen=True)
class Rating:
    """A confidence from 0 to 1, with the `reason` that decided it and the checks that `passed` before."""

    confidence: float
    reason: str
    passed: tuple[str, ...] = ()

    @property
    def reasons(self) -> tuple[str, ...]:
        """Every check in order, as a proposal stores them."""
        return ("the quote is in the text", *self.passed, self.reason)


_PRESENT = ("its subject is in the scene",)
_NARRATED = (*_PRESENT, "it is narrated")

NAMED = Rating(0.98, "the name occurs in the quote")
STATED = Rating(0.95, "nothing approved says otherwise", _NARRATED)
ATTRIBUTED = Rating(0.9, "it is kept only as what someone claims, believes or dreams", _PRESENT)
REPORTED = Rating(0.75, "but it is claimed, believed or dreamt, and not narrated", _PRESENT)
DISPUTED = Rating(0.7, "but an approved fact says otherwise", _NARRATED)
MISQUOTED = Rating(0.7, "but the model gave it in slightly other words")
ABSENT = Rating(0.65, "but its subject was not found in the scene")
AMBIGUOUS = Rating(0.6, "but the name fits more than one person")
SMALL_MODEL = Rating(0.6, "but a small model found it, and cannot be relied on")
NO_VALUE = Rating(0.3, "but a small model found it, and the quote lacks its subject or its value")
SOUGHT = Rating(0, "but it stands only while the author's search for the name does")

BY_RULE = Rating(0.95, "one name is a fuller form of the other, and fits nobody else")
BY_MODEL = Rating(0.92, "the model read the two names as one")
ALIKE = Rating(0.65, "but the names could be a relative's or a namesake's as well as one person's")
DIFFERENT = Rating(0.6, "but the model's merge joins names that titles, given names or sheets tell apart")
