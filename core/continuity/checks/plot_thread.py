"""Check that clues and reveals are where they are planned, that secrets are kept, and that no thread is forgotten."""

from collections.abc import Iterator

from core.continuity.checks.check_input import CheckInput
from core.story.findings import Finding, Severity
from core.story.position import Location
from core.story.thread_plan import THREADS_FILE
from core.story.threads import Thread

_SILENT_CHAPTERS = 8


def check(book: CheckInput) -> Iterator[Finding]:
    """Report where a planned thread is not kept to, and other threads that are open at the end or long silent."""
    for thread in book.threads:
        silence = book.chapters[-1].number - thread.last_chapter
        if thread.plan:
            yield from _missing(book, thread)
            yield from _spoiled(book, thread)
        elif thread.is_open and (book.ends_book or silence >= _SILENT_CHAPTERS):
            fate = "is still open at the end" if book.ends_book else f"has been silent for {silence} chapters"
            yield book.finding("plot_thread", "info", thread.set_up, f"This thread {fate}: {thread.name}", thread.quote)


def _missing(book: CheckInput, thread: Thread) -> Iterator[Finding]:
    assert thread.plan
    for point in (each for each in thread.points if each.location):
        assert point.location
        what = "A clue to" if point.kind == "clue" else "The reveal of" if thread.plan.truth else "The pay-off of"
        if point.state == "missing":
            fate = "is missing from" if point.is_proved else "has no passage that shows it in"
            message = f"{what} “{thread.name}” {fate} chapter {point.chapter}."
            found = _finding(book, point.is_proved, point.location, message, point.quote, point.text, about=point.text)
            yield found.model_copy(update={"remedy": "add"})
        elif point.chapter > thread.plan.reveal_chapter:
            message = f"{what} “{thread.name}” comes after its reveal in chapter {thread.plan.reveal}."
            found = _finding(book, False, point.location, message, point.quote, point.text)
            yield found.model_copy(update={"in_prose": False})


def _spoiled(book: CheckInput, thread: Thread) -> Iterator[Finding]:
    assert thread.plan
    due = f"in chapter {thread.plan.reveal}" if isinstance(thread.plan.reveal, int) else "later"
    for each in (each for each in thread.mentions if each.kind != "learned"):
        harm = "gives away" if each.kind == "told" else "rules out"
        message = f"This {harm} the secret of “{thread.name}”, which is to be revealed {due}."
        found = _finding(book, each.is_proved, each.location, message, each.quote, thread.plan.truth)
        yield found.model_copy(update={"remedy": "withhold"})


def _finding(book: CheckInput, is_proved: bool, at: Location, message: str, *quotes: str, about: str = "") -> Finding:
    severity: Severity = "error" if is_proved else "warning"
    found = book.finding("plot_thread", severity, at, message, *quotes, about=[about] if about else ())
    return found.model_copy(update={"against": THREADS_FILE})
