"""Estimate the calls, tokens and cost of a job before it starts.

It leaves out length fixes and revisions. It counts on a cache only for readings, and only where SAGA controls it.
"""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from core.config import ROLES, Settings
from core.llm.endpoints import Endpoint
from core.llm.prompt_cache import HOUR, cache_rules
from core.llm.spending import Spending
from core.progress import Progress
from core.project import Project
from core.story.plan import PlannedThread, Story
from core.story.run_options import Rewrite
from core.story.thread_plan import hidden_after
from core.text.money import money
from core.text.words import TOKENS_A_WORD, length

if TYPE_CHECKING:
    from core.continuity.changes import ChangedPassage
    from core.continuity.reading_plan import ReadingPlan
    from core.llm.messages import Question
    from core.llm.model import Model

_INSTRUCTIONS = 1_000
_NOTES = 3_000
_REPLY = 500
_THINKING = 1_000
"""Tokens for each call to a vendor's model, since those think by default."""
_PART_OF_A_READING = 0.3
_MOST_CHANGED = 20_000
_MOST_SWEPT = 50_000
"""About what one request holds: of a chapter that is read in parts, and of the edits and the book in a sweep."""
_LONG_RUN_TOKENS = 200_000
_LONG_SWEEP_TOKENS = 30_000
_LONG_ANSWER_TOKENS = 30_000


@dataclass(frozen=True)
class Estimate:
    """The size of a job. `cost` is None if a price is not known."""

    chapters: int
    calls: int
    tokens: int
    cost: float | None
    is_paid: bool
    is_agreed: bool = False
    """Whether the author agreed to this work before it was stopped or paused."""

    @property
    def is_long(self) -> bool:
        return self.tokens > _LONG_RUN_TOKENS

    @property
    def needs_consent(self) -> bool:
        return self.is_paid and self.is_long and not self.is_agreed

    def __str__(self) -> str:
        price = ", at a price that is not known" if self.cost is None else f", which costs about {money(self.cost)}"
        calls = f"{self.calls:,} model call{'s' * (self.calls != 1)}"
        return f"about {calls} and {max(round(self.tokens, -3), 1_000):,} tokens{price * self.is_paid}"


Confirm = Callable[[Estimate], bool]
"""Sees the estimate of a job that the author asked for, and may call it off."""


class SweepEstimate(Estimate):
    """The size of a sweep.

    The author did not ask for a sweep as they do for a run, so a shorter one needs their consent.
    """

    @property
    def is_long(self) -> bool:
        return self.tokens > _LONG_SWEEP_TOKENS


class AnswerEstimate(Estimate):
    """The size of an author's question. A few words can send the whole book, so it is told sooner than a run's."""

    @property
    def is_long(self) -> bool:
        return self.tokens > _LONG_ANSWER_TOKENS


class _Call(NamedTuple):
    """One expected request. The next that `grows` starts with all the prompt of the last that did."""

    endpoint: Endpoint
    prompt: float
    reply: float
    grows: bool = False


def estimate_sweep(model: "Model", questions: Sequence["Question"]) -> Estimate:
    """Estimate the questions of a sweep."""
    return SweepEstimate(**asdict(estimate_questions(model, questions)))


def estimate_answer(model: "Model", question: "Question") -> Estimate:
    """Estimate answering an author's question."""
    return AnswerEstimate(**asdict(estimate_questions(model, [question])))


def estimate_questions(model: "Model", questions: Sequence["Question"]) -> Estimate:
    """Estimate asking a model these questions."""
    return estimate_requests(model, [(model.count(each.system + each.user), _REPLY) for each in questions])


def estimate_requests(model: "Model", sizes: Sequence[tuple[int, int]]) -> Estimate:
    """Estimate requests to a model, from the tokens of each one's prompt and of its reply."""
    return _total(0, [_Call(model.client.endpoint, *size) for size in sizes])


def estimate_reading(model: "Model", plans: Sequence["ReadingPlan"]) -> Estimate:
    """Estimate reading accepted chapters for continuity."""
    calls = []
    for plan in plans:
        count, tokens = plan.size()
        calls += [_Call(model.client.endpoint, tokens / max(1, count), _REPLY, plan.fits)] * count
    return _total(len(plans), calls)


def estimate_unread(project: Project, endpoint: Endpoint, numbers: Collection[int]) -> Estimate:
    """Estimate reading these chapters from the lengths alone, which is quick enough to do after every save."""
    budget, calls = _reading_budget(project, endpoint), list[_Call]()
    earlier = sum(length(scene) for book in project.series.books() for each in book.chapters for scene in each.scenes)
    prompt, versions = _INSTRUCTIONS + _NOTES + earlier * TOKENS_A_WORD, project.chapters.accepted()
    for slot in (slot for slot in project.chapters.slots() if slot.id in versions):
        prompt += (own := versions[slot.id].length * TOKENS_A_WORD)
        if slot.number in numbers:
            parts = 1 if prompt < budget else math.ceil(own / (budget * _PART_OF_A_READING))
            calls += [_Call(endpoint, min(prompt, budget), _REPLY, grows=prompt < budget)] * parts
    return _total(len(numbers), calls)


def estimate_owed_sweep(
    project: Project, endpoint: Endpoint, passages: Sequence["ChangedPassage"], unextracted: Collection[int]
) -> tuple[Estimate, Estimate]:
    """Estimate checking these edits from lengths alone: if they change nothing in the story, and if they do."""
    budget, versions = _reading_budget(project, endpoint), project.chapters.accepted()
    changed = sum(length(each.before) + length(each.after) for each in passages) * TOKENS_A_WORD
    batches = math.ceil(changed / min(budget / 3, _MOST_CHANGED))
    asked = _INSTRUCTIONS + changed / max(1, batches)
    triage = [_Call(endpoint, asked, _REPLY)] * batches
    sweep = _search(project, endpoint, asked) * batches
    slots = (slot for slot in project.chapters.slots() if slot.number in unextracted)
    facts = _extractions(endpoint, [versions[slot.id].length for slot in slots])
    return _total(0, triage or facts), _total(0, [*triage, *facts, *sweep])


def estimate_search(project: Project, endpoint: Endpoint) -> Estimate:
    """Estimate searching the book for what is at odds with one statement, as a retcon does before it rewrites."""
    return _total(0, _search(project, endpoint, _INSTRUCTIONS))


def _search(project: Project, endpoint: Endpoint, question: float) -> list[_Call]:
    """List the calls that put a question of this many tokens to each part of the prose, and to the plan."""
    book = _NOTES + sum(each.length for each in project.chapters.accepted().values()) * TOKENS_A_WORD
    parts = math.ceil(book / min(_reading_budget(project, endpoint) / 2, _MOST_SWEPT))
    return [*[_Call(endpoint, question + book / parts, _REPLY)] * parts, _Call(endpoint, question + _NOTES, _REPLY)]


def _reading_budget(project: Project, endpoint: Endpoint) -> float:
    return min(project.settings.context.reading_budget, _window(endpoint))


def estimate_extraction(endpoint: Endpoint, lengths: Sequence[int]) -> Estimate:
    """Estimate finding the facts and summaries of chapters of these lengths."""
    return _total(len(lengths), _extractions(endpoint, lengths))


def estimate_run(project: Project, story: Story, due: Sequence[int]) -> Estimate:
    """Estimate planning the story and writing the chapters in `due`."""
    plan, write, extract = _endpoints(project)
    calls = _extractions(extract, [slot.target_length for slot in project.chapters.stale()])
    if not story.is_planned:
        blank = sum(not chapter.synopsis for chapter in story.chapters)
        calls += [_Call(plan, 2 * _INSTRUCTIONS, 1_000)] * (3 + (not plan.small) + -(-blank // 10))
    calls += _writing(
        project, {number: story.chapters[number - 1].scene_lengths for number in due}, plan, write, extract
    )
    return _total(len(due), calls, lasting=True)


def estimate_rewrite(project: Project, request: Rewrite, edited: Sequence[int]) -> Estimate:
    """Estimate a rewrite's takes, after the reading of the `edited` chapters. A passage counts as its whole scene."""
    plan, write, extract = _endpoints(project)
    chapters = project.chapters
    scenes = chapters.read(chapters.version(chapters.by_number(request.chapter)), request.chapter).scenes
    lengths = [request.words or length(scene.text) for scene in scenes if request.scene in (None, scene.number)]
    take = [call._replace(grows=False) for call in _writing(project, {request.chapter: lengths}, plan, write, extract)]
    read = [chapters.by_number(number).target_length for number in edited]
    return _total(1, _extractions(extract, read) + take * request.takes)


def estimate_writing(
    settings: Settings, endpoints: Sequence[Endpoint], due: Mapping[int, Sequence[int]], written: int
) -> Estimate:
    """Estimate writing chapters, by their scenes' lengths, after so many words. It needs no book.

    `endpoints` has one for each role.
    """
    return _total(len(due), _chapter_calls(settings, (), written, due, *endpoints), lasting=True)


def estimate_first_reading(settings: Settings, endpoint: Endpoint, lengths: Sequence[int]) -> Estimate:
    """Estimate finding the facts of chapters of these lengths, and reading each against those before it."""
    most = min(settings.context.reading_budget, _window(endpoint))
    books = (_INSTRUCTIONS + _NOTES + words * TOKENS_A_WORD for words in accumulate(lengths))
    readings = [_Call(endpoint, min(most, book), _REPLY, grows=book < most) for book in books]
    return _total(len(lengths), _extractions(endpoint, lengths) + readings * (not endpoint.small))


def _endpoints(project: Project) -> list[Endpoint]:
    with project.models(Progress()) as models:
        return [*map(models.describe, ROLES)]


def _window(endpoint: Endpoint) -> float:
    """A local server names its window only once it has loaded the model, so until then any prompt may fit."""
    is_known = endpoint.options.context_window or endpoint.listed.window or not endpoint.preset.ports
    return endpoint.window if is_known else math.inf


def _writing(
    project: Project, due: Mapping[int, Sequence[int]], plan: Endpoint, write: Endpoint, extract: Endpoint
) -> list[_Call]:
    """List the calls that write chapters. `due` has the lengths of each one's scenes."""
    written = sum(version.length for version in project.chapters.accepted().values())
    return _chapter_calls(project.settings, project.story.load().threads, written, due, plan, write, extract)


def _chapter_calls(
    settings: Settings,
    threads: Sequence[PlannedThread],
    words_written: int,
    due: Mapping[int, Sequence[int]],
    plan: Endpoint,
    write: Endpoint,
    extract: Endpoint,
) -> list[_Call]:
    calls, written = list[_Call](), words_written * TOKENS_A_WORD
    most = min(settings.context.budget, _window(write))
    reading = min(settings.context.reading_budget, _window(extract))
    for number, lengths in due.items():
        notes = min(_NOTES, 500 + 200 * number)
        calls += [_Call(plan, _INSTRUCTIONS + notes, 600)] * 2
        calls += [_Call(extract, _INSTRUCTIONS + notes, 200)] * bool(hidden_after(threads, number - 1))
        for tokens in (words * TOKENS_A_WORD for words in lengths):
            calls += [_Call(write, _INSTRUCTIONS + min(most, notes + written), tokens)]
            calls += [_Call(extract, _INSTRUCTIONS + tokens, _REPLY)]
            written += tokens
        calls += [_Call(extract, sum(lengths) * TOKENS_A_WORD, 200)]
        book = _INSTRUCTIONS + _NOTES + written
        calls += [_Call(extract, min(reading, book), 200, grows=book < reading)] * (not extract.small)
    return calls


def _extractions(endpoint: Endpoint, lengths: Sequence[int]) -> list[_Call]:
    return [_Call(endpoint, _INSTRUCTIONS + words * TOKENS_A_WORD, _REPLY) for words in lengths] * 2


def _total(chapters: int, calls: Sequence[_Call], *, lasting: bool = False) -> Estimate:
    """Add the calls up. `lasting` says that a chapter is written between those that grow."""
    costs: list[float | None] = []
    tokens, cached, reads = 0, 0, sum(call.grows for call in calls)
    for endpoint, size, reply, grows in calls:
        prompt, read, written, lifetime = int(size), 0, 0, None
        if grows and (rules := cache_rules(endpoint)):
            read, lifetime = min(cached, prompt), rules.lifetime_for(reads := reads - 1, lasting)
            written, cached = (prompt - read, prompt) if lifetime else (0, cached)
        output = int(reply) + _THINKING * bool(endpoint.preset.key_variable)
        spent = Spending(prompt, output, read, written, written * (lifetime == HOUR))
        costs.append(max((prices.cost(spent) for prices in endpoint.cap_prices), default=None))
        tokens += prompt + output
    cost = None if None in costs else sum(filter(None, costs))
    return Estimate(chapters, len(calls), tokens, cost, any(call.endpoint.is_paid for call in calls))
