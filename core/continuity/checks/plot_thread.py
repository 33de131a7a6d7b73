"""A thread that was set up is not forgotten."""

from collections.abc import Iterator

from core.continuity.checks.check_input import CheckInput
from core.story.findings import Finding

_SILENT_CHAPTERS = 8


def check(reading: CheckInput) -> Iterator[Finding]:
    for thread in reading.threads:
        silence = reading.chapters[-1].number - thread.last_chapter
        if thread.is_open and (reading.ends_book or silence >= _SILENT_CHAPTERS):
            fate = "is still open at the end" if reading.ends_book else f"has been silent for {silence} chapters"
            yield reading.finding(
                "plot_thread", "info", thread.set_up, f"This thread {fate}: {thread.name}", thread.quote
            )
