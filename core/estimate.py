"""Estimate the calls, tokens and cost of a job before it starts.

It leaves out length fixes, revisions, reasoning and cache discounts.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING

from core.config import ROLES, Role
from core.llm.spending import Spending
from core.progress import Progress
from core.project import Project
from core.story.plan import Story
from core.text.words import TOKENS_A_WORD

if TYPE_CHECKING:
    from core.llm.messages import Question
    from core.llm.model import Model

_INSTRUCTIONS = 1_000
_NOTES = 3_000
_REPLY = 500
_LONG_RUN_TOKENS = 200_000
_LONG_SWEEP_TOKENS = 30_000


@dataclass(frozen=True)
class Estimate:
    """The size of a job. `cost` is None if a price is not known."""

    chapters: int
    calls: int
    tokens: int
    cost: float | None
    is_paid: bool

    @property
    def needs_consent(self) -> bool:
        return self.is_paid and self.tokens > _LONG_RUN_TOKENS

    def __str__(self) -> str:
        price = ", at a price that is not set" if self.cost is None else f", which costs about {self.cost:,.2f}"
        calls = f"{self.calls:,} model call{'s' * (self.calls != 1)}"
        return f"about {calls} and {max(round(self.tokens, -3), 1_000):,} tokens{price * self.is_paid}"


class SweepEstimate(Estimate):
    """The size of a sweep.

    The author did not ask for a sweep as they do for a run, so a shorter one needs their consent.
    """

    @property
    def needs_consent(self) -> bool:
        return self.is_paid and self.tokens > _LONG_SWEEP_TOKENS


def estimate_sweep(model: "Model", questions: Sequence["Question"]) -> Estimate:
    """Estimate the questions of a sweep."""
    return SweepEstimate(**asdict(estimate_questions(model, questions)))


def estimate_questions(model: "Model", questions: Sequence["Question"]) -> Estimate:
    """Estimate asking a model these questions."""
    return replace(estimate_reading(model, [(1, model.count(q.system + q.user)) for q in questions]), chapters=0)


def estimate_reading(model: "Model", chapters: Sequence[tuple[int, int]]) -> Estimate:
    """Estimate a reading. `chapters` has the requests and the prompt tokens that each takes."""
    endpoint = model.client.endpoint
    calls, prompt = sum(calls for calls, _ in chapters), sum(tokens for _, tokens in chapters)
    cost = endpoint.prices.cost(Spending(prompt, _REPLY * calls)) if endpoint.prices else None
    return Estimate(len(chapters), calls, prompt + _REPLY * calls, cost, endpoint.is_paid)


def estimate_run(project: Project, story: Story, due: Sequence[int]) -> Estimate:
    """Estimate planning the story and writing the chapters in `due`."""
    with project.models(Progress()) as models:
        endpoints = {role: models.describe(role) for role in ROLES}
    calls: list[tuple[Role, float, float]] = []
    if not story.is_planned:
        blank = sum(not chapter.synopsis for chapter in story.chapters)
        calls += [("plan", 2 * _INSTRUCTIONS, 1_000)] * (3 + -(-blank // 10))
    for tokens in (slot.target_length * TOKENS_A_WORD for slot in project.chapters.stale()):
        calls += [("extract", _INSTRUCTIONS + tokens, 500)] * 2
    written = sum(version.length for version in project.chapters.accepted().values()) * TOKENS_A_WORD
    most = min(project.settings.context.budget, endpoints["write"].window)
    reading = min(project.settings.context.reading_budget, endpoints["extract"].window)
    for number in due:
        lengths = story.chapters[number - 1].scene_lengths
        notes = min(_NOTES, 500 + 200 * number)
        calls += [("plan", _INSTRUCTIONS + notes, 600)] * 2
        for tokens in (length * TOKENS_A_WORD for length in lengths):
            calls += [("write", _INSTRUCTIONS + min(most, notes + written), tokens)]
            calls += [("extract", _INSTRUCTIONS + tokens, 500)]
            written += tokens
        calls += [("extract", sum(lengths) * TOKENS_A_WORD, 200)]
        calls += [("extract", min(reading, _INSTRUCTIONS + _NOTES + written), 200)] * (not endpoints["extract"].small)
    costs = [
        p.cost(Spending(int(prompt), int(reply))) if (p := endpoints[role].prices) else None
        for role, prompt, reply in calls
    ]
    return Estimate(
        chapters=len(due),
        calls=len(calls),
        tokens=int(sum(prompt + reply for _, prompt, reply in calls)),
        cost=None if None in costs else sum(filter(None, costs)),
        is_paid=any(endpoint.is_paid for endpoint in endpoints.values()),
    )
