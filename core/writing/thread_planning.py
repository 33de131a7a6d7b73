"""Plan a book's threads: invent them, find them in what is written, or fill in the blanks of the author's own."""

from collections.abc import Mapping, Sequence
from typing import Any

from core.llm.asker import Asker
from core.llm.model import Model
from core.llm.reply_schemas import items, optional, shape, text
from core.story.plan import MAX_THREADS, Clue, Discovery, PlannedThread, Story
from core.story.thread_plan import full_name
from core.story.threads import Thread
from core.writing.book_plan import planning_question

_MOST_THREADS = 8
_MOST_CLUES = 6
_THREADS_A_CALL = 4
_TOKENS_A_THREAD = 600


def propose_threads(story: Story, model: Model, written: int, found: Sequence[Thread]) -> Story:
    """Give a book its first threads. If chapters are `written`, they are those that it has, of which some were `found`.

    A sequel keeps those that it took over. A small model cannot keep a secret, and is not asked for one.
    """
    if model.small:
        return story
    most = min(_MOST_THREADS, 2 + len(story.chapters) // 4, max(1, model.window // (4 * _TOKENS_A_THREAD)))
    lines = [f"{each.name} (chapters {each.set_up.chapter} to {each.last_chapter}): {each.quote}" for each in found]
    lines = lines[: next(Asker(model, story.bible.language, "planner").batches(lines, model.window // 6)).stop]
    threads = {each.name.casefold(): each for each in story.threads}
    for answer in _ask(story, model, "threads", most, written=written, found=lines, wanted=[]):
        threads.setdefault(answer["name"].casefold(), _filled(PlannedThread(name=answer["name"]), answer, story, 1))
    return story.model_copy(update={"threads": tuple(threads.values())[:MAX_THREADS]})


def complete_threads(story: Story, model: Model, written: int) -> Story:
    """Fill the blanks in the author's threads, after the `written` chapters. For a small model, code does that."""
    threads = list(story.threads)
    while blank := [index for index, thread in enumerate(threads) if thread.has_blanks][:_THREADS_A_CALL]:
        so_far, wanted = story.model_copy(update={"threads": tuple(threads)}), [threads[index] for index in blank]
        step = f"threads_{blank[0] + 1}"
        answers = [] if model.small else _ask(so_far, model, step, len(blank), written=written, found=[], wanted=wanted)
        named = {answer["name"].casefold(): answer for answer in answers}
        for place, index in enumerate(blank):
            in_turn = answers[place] if len(answers) == len(blank) else {}
            answer = named.get(threads[index].name.casefold(), in_turn)
            threads[index] = _filled(threads[index], answer, story, written + 1)
    return story.model_copy(update={"threads": tuple(threads)})


def _ask(story: Story, model: Model, step: str, most: int, **values: Any) -> list[dict[str, Any]]:
    thread = shape(
        "Thread",
        name=text(60),
        truth=text(400, 0),
        known_to=optional(items(text(60), 0, 8)),
        learns=optional(items(shape("Discovery", chapter=int, who=text(60)), 0, 6)),
        clues=optional(items(shape("Clue", chapter=int, clue=text(300)), 0, 2 * _MOST_CLUES)),
        reveal=int,
        payoff=text(300, 0),
    )
    asker, total = Asker(model, story.bible.language, "planner"), len(story.chapters)
    question = planning_question(
        asker, story, step, "threads", _TOKENS_A_THREAD * most, most=most, total=total, acts=story.acts, **values
    )
    reply = shape("Threads", threads=items(thread, len(values["wanted"]), most, enough=0))
    return list(model.data(question, reply)["threads"])


def _filled(thread: PlannedThread, answer: Mapping[str, Any], story: Story, first: int) -> PlannedThread:
    """Fill a thread's blanks from an answer, with chapters from `first` on, and with no clue after the reveal."""
    total, given = len(story.chapters), answer.get("clues", [])
    reveal = thread.reveal
    if reveal is None:
        earliest = max([first, *(clue.chapter or 0 for clue in thread.clues)])
        is_open = earliest > total or (story.bible.ongoing and not 1 <= answer.get("reveal", 0) <= total)
        reveal = "later" if is_open else min(max(answer.get("reveal") or total, earliest), total)
    last = reveal if isinstance(reveal, int) else max(first, total) if story.bible.ongoing else total

    def placed(index: int) -> int:
        return int(min(max(given[index]["chapter"] if index < len(given) else first + index, first), last))

    clues = [clue.model_copy(update={"chapter": clue.chapter or placed(n)}) for n, clue in enumerate(thread.clues)]
    filled: dict[str, Any] = {"reveal": reveal}
    if thread.reveal is None:
        clues = clues or [Clue(**each) for each in given if first <= each["chapter"] <= last][:_MOST_CLUES]
        is_plain = (thread.clues or thread.payoff) and not (thread.known_to or thread.learns)
        truth = thread.truth or ("" if is_plain else answer.get("truth", ""))
        learns = (each for each in answer.get("learns", ()) if truth and first <= each["chapter"] <= total)
        knowing = (full_name(name, story.cast) for name in answer.get("known_to", ()) if truth)
        filled |= {
            "truth": truth,
            "known_to": thread.known_to or tuple(dict.fromkeys(knowing)),
            "learns": thread.learns or tuple(Discovery(**each) for each in learns),
            "payoff": thread.payoff or ("" if truth else answer.get("payoff", "")),
        }
    return thread.model_copy(update=filled | {"clues": tuple(clues)})
