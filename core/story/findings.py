"""What a check reports."""

from collections import Counter
from collections.abc import Iterable
from operator import not_
from typing import Any, Literal

from pydantic import Field

from core.story.base import Frozen, fingerprint
from core.story.position import Location

Severity = Literal["error", "warning", "info"]

CONTINUITY = "continuity"
"""The check type of a model's findings."""
STALE_PLAN = "stale_plan"


class Finding(Frozen):
    """A problem that a check found at one paragraph.

    `evidence` starts with the quote at `location`; any others are what it disagrees with.
    """

    id: str
    check_type: str
    severity: Severity
    location: Location
    message: str
    evidence: tuple[str, ...]
    against: str | None = Field(None, exclude_if=not_)
    """Where the second quote is: a location, an older version of a chapter, a story file, a lore entry or a fact."""
    cause: str | None = Field(None, exclude_if=not_)
    """An id that the findings of one cause share. `about` says what the cause is."""
    about: str | None = Field(None, exclude_if=not_)
    taken_out: bool = Field(False, exclude_if=not_)
    """Whether the second quote is one that an edit took out of the book."""
    in_prose: bool = Field(True, exclude_if=bool)
    """False if the fault lies in the plan, where the reviser cannot mend it."""
    remedy: Literal["add", "withhold", "reword"] | None = Field(None, exclude_if=not_)
    """For a planned thread: add what the second quote says, or take out what the first says.

    The reviser is then shown only that quote, since the rest may give a secret away.

    For one use of a worn phrase: reword the first quote.
    """

    @property
    def is_against_later(self) -> bool:
        """Whether the second quote stands after the first, as it can once text has been moved. Prompts read this."""
        there = Location.parse(self.against)
        return there is not None and there > self.location

    def from_other_side(self) -> "Finding":
        """Return it with its second quote as the one at fault. It is unchanged unless that quote is in the prose."""
        if self.taken_out or not (there := Location.parse(self.against)):
            return self
        return self.model_copy(
            update={"location": there, "against": str(self.location), "evidence": self.evidence[1::-1]}
        )

    def without_later_text(self) -> "Finding":
        """Return it as a reviser may see it: with nothing of a passage that the book tells only later."""
        hidden = {"message": "", "about": None, "evidence": self.evidence[:1]}
        return self.model_copy(update=hidden) if self.is_against_later else self

    def report(self) -> dict[str, Any]:
        """Return the finding as the JSON that the command line and the workspace show."""
        given = {name: getattr(self, name) for name in ("against", "cause", "about", "taken_out")}
        return self.model_dump(mode="json", exclude={"in_prose", "remedy"}) | given | {"location": str(self.location)}


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    """Sort findings by place. Where one sentence is wrong twice in a chapter, each time gets an id of its own."""
    seen: Counter[str] = Counter()
    ordered = []
    for finding in sorted(set(findings), key=lambda finding: (finding.location, finding.id, finding.message)):
        seen[finding.id] += 1
        again = {"id": fingerprint(finding.id, seen[finding.id], size=8)}
        ordered.append(finding if seen[finding.id] == 1 else finding.model_copy(update=again))
    return ordered
