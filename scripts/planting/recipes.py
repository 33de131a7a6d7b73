"""The terms in which a kind of case is described."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from planting.novels import Voice

Layout = Literal["spread", "near", "scenes"]
"""Steps are woven into different chapters, or into one scene, or each is a short scene of its own."""

Given = tuple[str, str, str]
"""Subject, relation and object. Each end is the name of a slot, and an empty object stands for none."""


@dataclass(frozen=True)
class Step:
    """One planted passage, worded from `pool`.

    `swap` gives slots other values, themselves templates. `day` counts from the case's first date, and `slip` moves
    the weekday off that date. A step with `into` goes to the bible or the lorebook and not into the text.
    """

    pool: str
    target: bool = False
    swap: Mapping[str, str] = field(default_factory=dict)
    day: int = 0
    slip: int = 0
    facts: tuple[Given, ...] = ()
    card: Mapping[str, str | bool] = field(default_factory=dict)
    into: Literal["sheet", "lore", "rule"] | None = None


@dataclass(frozen=True)
class Recipe:
    """`phrase` is the pool from which one phrase is drawn for all the steps. A `copy` recipe has no steps."""

    steps: tuple[Step, ...]
    layout: Layout = "spread"
    phrase: str = ""
    copy: Literal["exact", "retouched", "one", "line"] | None = None


@dataclass(frozen=True)
class Kind:
    """`count` errors, and as many look-alikes, are made by taking the recipes in turn.

    `needs` says what is given besides the text. A kind that is `alone` gets a two-chapter excerpt for each case,
    because any two dates in one book bear on each other.
    """

    name: str
    check_type: str
    severity: str
    count: int
    errors: tuple[Recipe, ...]
    innocents: tuple[Recipe, ...]
    needs: str = ""
    voices: tuple[Voice, ...] = ("third", "first")
    alone: bool = False


def case(*steps: Step | str, layout: Layout = "spread", phrase: str = "") -> Recipe:
    """A bare pool name is a plain step. Unless some step says otherwise, the last is where the finding belongs."""
    return Recipe(tuple(Step(step) if isinstance(step, str) else step for step in steps), layout, phrase)
