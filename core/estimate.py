"""Estimate the calls, tokens and cost of a job before it starts.

It leaves out length fixes and revisions. It counts on a cache only where SAGA controls it.
"""

import math
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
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
from core.text.plural import counted
from core.text.words import TOKENS_A_WORD, length

if TYPE_CHECKING:
    from core.continuity.changes import ChangedPassage
    from core.continuity.reading_plan import ReadingPlan
    from core.llm.messages import Question
    from core.llm.model import Model

_INSTRUCTIONS = 1_000
_NOTES = 3_000
_REPLY = 500
_SCENE_WORDS = 1_000
"""The length of a scene, where only its chapter's is known."""
_KNOWN = 1_500
_MOST_BESIDE = 12_000
"""Tokens that a request for a scene's facts has of what is known, and of the scenes just before."""
_PAGES_SHARE = 0.6
"""How much of a writer's context is the latest pages, once the book has enough."""
_THINKING = 1_000
"""Tokens for each call to a vendor's model, since those think by default."""
_PART_OF_A_READING = 0.3
_RECALLED = 24_000
_STEP_OF_A_READING = 0.3
"""Of a book that is over the budget, a reading recalls so many tokens, and drops this share of the budget at a time."""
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
        calls = counted(self.calls, "model call")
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
    """One expected request. The next of its `series` starts with the `stable` tokens of its prompt.

    `lasting` says that a chapter is written before that one is sent.
    """

    endpoint: Endpoint
    prompt: float
    reply: float
    series: Hashable = None
    stable: float = 0
    lasting: bool = False


def estimate_sweep(model: "Model", questions: Sequence["Question"]) -> Estimate:
    """Estimate the questions of a sweep."""
    return SweepEstimate(**asdict(estimate_questions(model, questions)))


def estimate_answer(model: "Model", question: "Question") -> Estimate:
    """Estimate answering an author's question."""
    return AnswerEstimate(**asdict(estimate_questions(model, [question])))


def estimate_questions(model: "Model", questions: Sequence["Question"]) -> Estimate:
    """Estimate asking a model these questions."""
    calls = []
    for each in questions:
        stable = each.system + "".join(each.stable.blocks)
        series = (stable, model.count(stable)) if each.stable.blocks else (None, 0)
        calls.append(_Call(model.client.endpoint, model.count(each.system + each.user), _REPLY, *series))
    return _total(0, calls)


def estimate_requests(model: "Model", sizes: Sequence[tuple[int, int]]) -> Estimate:
    """Estimate requests to a model, from the tokens of each one's prompt and of its reply."""
    return _total(0, [_Call(model.client.endpoint, *size) for size in sizes])


def estimate_reading(model: "Model", plans: Sequence["ReadingPlan"]) -> Estimate:
    """Estimate reading accepted chapters for continuity."""
    sizes = (size for plan in plans for size in plan.sizes())
    calls = [_Call(model.client.endpoint, each.tokens, _REPLY, each.opening, each.stable) for each in sizes]
    return _total(len(plans), calls)


def estimate_unread(project: Project, endpoint: Endpoint, numbers: Collection[int]) -> Estimate:
    """Estimate reading these chapters from the lengths alone, which is quick enough to do after every save."""
    budget, calls = _reading_budget(project, endpoint), list[_Call]()
    earlier = sum(length(scene) for book in project.series.books() for each in book.chapters for scene in each.scenes)
    lengths = project.chapters.lengths()
    for slot in (slot for slot in project.chapters.slots() if slot.id in lengths):
        if slot.number in numbers:
            calls += _reading(endpoint, budget, earlier, lengths[slot.id])
        earlier += lengths[slot.id]
    return _total(len(numbers), calls)


def _reading(endpoint: Endpoint, budget: float, earlier_words: int, words: int) -> list[_Call]:
    """List the calls that read a chapter of so many words, as `ReadingPlan` would plan them."""
    own = words * TOKENS_A_WORD
    whole = _INSTRUCTIONS + _NOTES + earlier_words * TOKENS_A_WORD + own
    if whole < budget:
        return [_Call(endpoint, whole, _REPLY, ("reading", 0), whole)]
    if own + _RECALLED > budget / 2:
        return [_Call(endpoint, budget, _REPLY)] * math.ceil(own / (budget * _PART_OF_A_READING))
    steps = math.ceil((whole + _RECALLED - budget) / (step := budget * _STEP_OF_A_READING))
    stable = whole - own - steps * step
    return [_Call(endpoint, stable + _RECALLED + own, _REPLY, ("reading", steps), stable)]


def estimate_owed_sweep(
    project: Project, endpoint: Endpoint, passages: Sequence["ChangedPassage"], unextracted: Collection[int]
) -> tuple[Estimate, Estimate]:
    """Estimate checking these edits from lengths alone: if they change nothing in the story, and if they do."""
    budget, lengths = _reading_budget(project, endpoint), project.chapters.lengths()
    changed = sum(length(each.before) + length(each.after) for each in passages) * TOKENS_A_WORD
    batches = math.ceil(changed / min(budget / 3, _MOST_CHANGED))
    asked = _INSTRUCTIONS + changed / max(1, batches)
    triage = [_Call(endpoint, asked, _REPLY)] * batches
    sweep = _search(project, endpoint, asked) * batches
    slots = (slot for slot in project.chapters.slots() if slot.number in unextracted)
    facts = _extractions(endpoint, [lengths[slot.id] for slot in slots])
    return _total(0, triage or facts), _total(0, [*triage, *facts, *sweep])


def estimate_search(project: Project, endpoint: Endpoint) -> Estimate:
    """Estimate searching the book for what is at odds with one statement, as a retcon does before it rewrites."""
    return _total(0, _search(project, endpoint, _INSTRUCTIONS))


def _search(project: Project, endpoint: Endpoint, question: float) -> list[_Call]:
    """List the calls that put a question of this many tokens to each part of the prose, and to the plan."""
    book = _NOTES + sum(project.chapters.lengths().values()) * TOKENS_A_WORD
    parts = math.ceil(book / min(_reading_budget(project, endpoint) / 2, _MOST_SWEPT))
    return [*[_Call(endpoint, question + book / parts, _REPLY)] * parts, _Call(endpoint, question + _NOTES, _REPLY)]


def _reading_budget(project: Project, endpoint: Endpoint) -> float:
    return min(project.settings.context.reading_budget, _window(endpoint))


def estimate_extraction(endpoint: Endpoint, lengths: Sequence[int]) -> Estimate:
    """Estimate renewing the facts and summaries of edited chapters of these lengths."""
    return _total(len(lengths), _extractions(endpoint, lengths))


def estimate_run(project: Project, story: Story, due: Sequence[int]) -> Estimate:
    """Estimate planning the story and writing the chapters in `due`."""
    plan, write, extract = _endpoints(project)
    calls = []
    for slot in project.chapters.stale():
        is_unread = project.chapters.version(slot).by_rules
        length = slot.target_length
        calls += _first_extraction(extract, _scene_lengths(length)) if is_unread else _extractions(extract, [length])
    if not story.is_planned:
        blank = sum(not chapter.synopsis for chapter in story.chapters)
        calls += [_Call(plan, 2 * _INSTRUCTIONS, 1_000)] * (3 + (not plan.small) + -(-blank // 10))
    calls += _writing(
        project, {number: story.chapters[number - 1].scene_lengths for number in due}, plan, write, extract
    )
    return _total(len(due), calls)


def estimate_rewrite(project: Project, request: Rewrite, edited: Sequence[int]) -> Estimate:
    """Estimate a rewrite's takes, after the reading of the `edited` chapters. A passage counts as its whole scene."""
    plan, write, extract = _endpoints(project)
    scenes = project.chapters.read_current(project.chapters.by_number(request.chapter)).scenes
    lengths = [request.words or length(scene.text) for scene in scenes if request.scene in (None, scene.number)]
    take = [call._replace(series=None) for call in _writing(project, {request.chapter: lengths}, plan, write, extract)]
    read = [project.chapters.by_number(number).target_length for number in edited]
    return _total(1, _extractions(extract, read) + take * request.takes)


def estimate_writing(
    settings: Settings, endpoints: Sequence[Endpoint], due: Mapping[int, Sequence[int]], written: int
) -> Estimate:
    """Estimate writing chapters, by their scenes' lengths, after so many words. It needs no book.

    `endpoints` has one for each role.
    """
    return _total(len(due), _chapter_calls(settings, (), written, due, *endpoints))


def estimate_first_reading(settings: Settings, endpoint: Endpoint, lengths: Sequence[int]) -> Estimate:
    """Estimate finding the facts of chapters of these lengths, and reading each against those before it."""
    budget, calls = min(settings.context.reading_budget, _window(endpoint)), list[_Call]()
    for words, earlier in zip(lengths, accumulate(lengths, initial=0), strict=False):
        calls += _first_extraction(endpoint, _scene_lengths(words))
        calls += _reading(endpoint, budget, earlier, words) * (not endpoint.small)
    return _total(len(lengths), calls)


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
    written = sum(project.chapters.lengths().values())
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
    calls, written = list[_Call](), words_written
    most = min(settings.context.budget, _window(write))
    budget = min(settings.context.reading_budget, _window(extract))
    for number, lengths in due.items():
        notes = min(_NOTES, 500 + 200 * number)
        calls += [_Call(plan, _INSTRUCTIONS + notes, 600)] * 2
        calls += [_Call(extract, _INSTRUCTIONS + notes, 200)] * bool(hidden_after(threads, number - 1))
        pages = min(written * TOKENS_A_WORD, max(0, most * _PAGES_SHARE - sum(lengths[:-1]) * TOKENS_A_WORD))
        for tokens in (words * TOKENS_A_WORD for words in lengths):
            prompt = _INSTRUCTIONS + min(most, notes + pages)
            calls += [_Call(write, prompt, tokens, ("draft", number), min(pages, prompt))]
            pages += tokens
        calls += _first_extraction(extract, lengths)
        reading = _reading(extract, budget, written, sum(lengths)) * (not extract.small)
        calls += [call._replace(reply=200, lasting=True) for call in reading]
        written += sum(lengths)
    return calls


def _scene_lengths(words: int) -> list[float]:
    scenes = math.ceil(words / _SCENE_WORDS) or 1
    return [words / scenes] * scenes


def _first_extraction(endpoint: Endpoint, scene_lengths: Sequence[float]) -> list[_Call]:
    """List the calls that find the facts of each scene of a chapter, and its summary."""
    calls, chapter = list[_Call](), 0.0
    for tokens in (words * TOKENS_A_WORD for words in scene_lengths):
        context = min(_KNOWN + min(chapter, _MOST_BESIDE), _window(endpoint) / 4) * (not endpoint.small)
        calls += [_Call(endpoint, _INSTRUCTIONS + context + tokens, _REPLY)]
        chapter += tokens
    return [*calls, _Call(endpoint, chapter, 200)]


def _extractions(endpoint: Endpoint, lengths: Sequence[int]) -> list[_Call]:
    return [_Call(endpoint, _INSTRUCTIONS + words * TOKENS_A_WORD, _REPLY) for words in lengths] * 2


def _total(chapters: int, calls: Sequence[_Call]) -> Estimate:
    """Add the calls up, with the cache writes that SAGA would ask for and the reads that follow them."""
    costs: list[float | None] = []
    tokens, cached, to_come = 0, Counter[Hashable](), Counter(call.series for call in calls)
    for endpoint, size, reply, series, stable, lasting in calls:
        prompt, read, written, lifetime = int(size), 0, 0, None
        if series is not None and (rules := cache_rules(endpoint)):
            to_come[series] -= 1
            read, lifetime = min(cached[series], int(stable)), rules.lifetime_for(to_come[series], lasting)
            if lifetime:
                written, cached[series] = int(stable) - read, int(stable)
        output = int(reply) + _THINKING * bool(endpoint.preset.key_variable)
        spent = Spending(prompt, output, read, written, written * (lifetime == HOUR))
        costs.append(max((prices.cost(spent) for prices in endpoint.cap_prices), default=None))
        tokens += prompt + output
    cost = None if None in costs else sum(filter(None, costs))
    return Estimate(chapters, len(calls), tokens, cost, any(call.endpoint.is_paid for call in calls))
