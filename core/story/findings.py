"""What a check reports."""

from typing import Any, Literal

from pydantic import Field

from core.story.base import Frozen
from core.story.position import Location

Severity = Literal["error", "warning", "info"]


class Finding(Frozen):
    """`evidence` starts with the quote at `location`; any others are what it disagrees with."""

    id: str
    check_type: str
    severity: Severity
    location: Location
    message: str
    evidence: tuple[str, ...]
    in_prose: bool = Field(True, exclude_if=bool)
    """False if the fault lies in the plan, where the reviser cannot mend it."""

    def report(self) -> dict[str, Any]:
        """The form that front ends show."""
        return self.model_dump(mode="json", exclude={"in_prose"}) | {"location": str(self.location)}
