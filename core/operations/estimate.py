"""A rough size for a run, before it starts. It leaves out length fixes, revisions, reasoning and cache discounts."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.config import ROLES, Role
from core.llm.endpoints import resolve_endpoint
from core.project import Project
from core.story.plan import Story
from core.text.words import TOKENS_A_WORD

_INSTRUCTIONS = 1_000
_NOTES = 3_000
_LONG_RUN_TOKENS = 200_000


@dataclass(frozen=True)
class Estimate:
    """`cost` is None if a price is not known."""

    chapters: int
    calls: int
    tokens: int
    cost: float | None
    is_paid: bool

    @property
    def needs_consent(self) -> bool:
        return self.is_paid and self.tokens > _LONG_RUN_TOKENS


def estimate_run(project: Project, story: Story, due: Sequence[int]) -> Estimate:
    endpoints = {role: resolve_endpoint(project.settings, role) for role in ROLES}
    calls: list[tuple[Role, float, float]] = []
    if not story.is_planned:
        blank = sum(not chapter.synopsis for chapter in story.chapters)
        calls += [("plan", 2 * _INSTRUCTIONS, 1_000)] * (3 + -(-blank // 10))
    for tokens in (slot.target_length * TOKENS_A_WORD for slot in project.chapters.stale()):
        calls += [("extract", _INSTRUCTIONS + tokens, 500)] * 2
    written = sum(version.length for version in project.chapters.accepted().values()) * TOKENS_A_WORD
    most = min(project.settings.context.budget, endpoints["write"].window)
    for number in due:
        lengths = story.chapters[number - 1].scene_lengths
        notes = min(_NOTES, 500 + 200 * number)
        calls += [("plan", _INSTRUCTIONS + notes, 600)] * 2
        for tokens in (length * TOKENS_A_WORD for length in lengths):
            calls += [("write", _INSTRUCTIONS + min(most, notes + written), tokens)]
            calls += [("extract", _INSTRUCTIONS + tokens, 500)]
            written += tokens
        calls += [("extract", sum(lengths) * TOKENS_A_WORD, 200)]
    costs = [endpoints[role].cost(int(prompt), int(reply)) for role, prompt, reply in calls]
    return Estimate(
        chapters=len(due),
        calls=len(calls),
        tokens=int(sum(prompt + reply for _, prompt, reply in calls)),
        cost=None if None in costs else sum(filter(None, costs)),
        is_paid=any(endpoint.is_paid for endpoint in endpoints.values()),
    )
