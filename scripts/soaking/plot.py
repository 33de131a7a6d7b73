"""Sentences that are planted in the benchmark's prose, and a scripted model that knows what they mean.

Each chapter has a bell that is cracked, and a gate that the next chapter walks through. Every other chapter rings the
bell of the chapter before, which is a slip. A few chapters have a comb, for the retcon.
"""

from collections.abc import Callable

from scripts.benchmarking import replies
from tests.support.proofreader import Proofreader
from tests.support.retconner import retconner
from tests.support.server import Request

RINGS, MENDED = "rang true", "stayed silent"
OLD_COMB, NEW_COMB = "amber comb", "ivory comb"


def cracked(chapter: int) -> str:
    return f"The bell of tower {chapter} was cracked."


def rung(chapter: int) -> str:
    return f"The bell of tower {chapter} {RINGS}."


def open_gate(chapter: int) -> str:
    return f"The gate of yard {chapter} stood open."


def walled_gate(chapter: int) -> str:
    return f"The gate of yard {chapter} had been walled up for years."


def walked(chapter: int) -> str:
    return f"A carter walked through the gate of yard {chapter}."


def comb(chapter: int) -> str:
    return f"At stall {chapter}, Mara Voss pocketed the {OLD_COMB}."


def scene(chapter: int, place: int) -> list[str]:
    """Give the benchmark's scene, with the paragraphs that are planted in it."""
    planted = {
        1: [walked(chapter - 1)] * (chapter > 1),
        2: [rung(chapter - 1)] * (chapter % 2 == 0),
        3: [comb(chapter)] * (chapter.bit_count() == 1),
        4: [cracked(chapter), open_gate(chapter)],
    }
    first, *rest = replies.scene(chapter, place)
    return [first, *planted[place], *rest]


class _Answers(dict[str, Callable[[Request], object]]):
    """Collects, by task, what the tests' scripted readers would tell a server to answer."""

    def on(self, task: str, answer: Callable[[Request], object], *, always: bool) -> None:
        self[task] = answer


class PlotModel:
    """Answers from the request alone. Its reviser mends only every other slip, so that some stay open."""

    def __init__(self, chapters: int) -> None:
        numbers = range(1, chapters + 1)
        bells = [(rung(number), cracked(number)) for number in numbers]
        gates = [(walked(number), walled_gate(number)) for number in numbers]
        mends = {rung(number): rung(number).replace(RINGS, MENDED) for number in numbers[::4]}
        combs = {comb(number): comb(number).replace(OLD_COMB, NEW_COMB) for number in numbers}
        self._answers, reading, sweeping = _Answers(), _Answers(), _Answers()
        retconner(self._answers, combs, {OLD_COMB: NEW_COMB}, bells + gates)
        Proofreader(reading, *bells).mends = mends
        Proofreader(sweeping, *gates)
        self._answers |= {"Conflicts": reading["Conflicts"], "revise": reading["revise"], "Sweep": sweeping["Sweep"]}

    def answer(self, request: Request) -> object:
        """Reply to a request. A question that is put again, with a correction after it, gets the same answer."""
        question = request.texts[-1].partition("\n\nYour last reply could not be used")[0]
        if request.task == "revise":
            passage = question.rpartition("## The passage\n")[2].partition("## Your task")[0].strip()
            return self._answers["revise"](request) or passage
        if answer := self._answers.get(request.task):
            return answer(Request({**request.body, "messages": [{"content": question}]}, {}))
        if request.schema:
            return replies.answer(request)
        told = question.partition("## The scene so far")[2]
        return "\n\n".join(block for block in scene(*request.place) if block not in told)
