"""Check that a thread which was set up is not forgotten."""

from collections.abc import Iterator

from core.continuity.checks.check_input import CheckInput
from core.story.findings import Finding

_SILENT_CHAPTERS = 8


def check(book: CheckInput) -> Iterator[Finding]:
    """Report threads that are open at the end, or have long been silent."""
    for thread in book.threads:
        silence = book.chapters[-1].number - thread.last_chapter
        if thread.is_open and (book.ends_book or silence >= _SILENT_CHAPTERS):
            fate = "is still open at the end" if book.ends_book else f"has been silent for {silence} chapters"
            yield book.finding("plot_thread", "info", thread.set_up, f"This thread {fate}: {thread.name}", thread.quote)
