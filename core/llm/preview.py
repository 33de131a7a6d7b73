"""Show prose as it streams in, a sentence at a time, without what `clean_prose` will remove."""

import re
import time
from collections.abc import Callable

from core.llm.clean_reply import clean_prose

_PAUSE = re.compile(r"[.!?。！？\n]")
_SECONDS_APART = 0.1
_OPENING = 80
"""Characters to wait for, so that a greeting can be told from a first sentence."""


class StreamPreview:
    """Collects one streamed reply, and passes its new, cleaned text to `show`."""

    def __init__(self, show: Callable[[str], None]) -> None:
        self._show = show
        self._shown = ""
        self._received = ""
        self._cleaned_at = 0
        self._next_time = 0.0

    def add(self, text: str) -> None:
        """Take the next piece of the reply, and show what is new if a sentence has ended."""
        self._received += text
        # Each showing cleans the whole reply, so a very long or very fast one is shown in larger steps.
        is_due = len(self._received) > max(_OPENING, self._cleaned_at * 1.02) and time.monotonic() >= self._next_time
        if is_due and _PAUSE.search(text):
            self._next_time = time.monotonic() + _SECONDS_APART
            self._catch_up()

    def close(self) -> None:
        """Show the rest of the reply."""
        self._catch_up()
        if self._shown:
            self._show("\n\n")

    def _catch_up(self) -> None:
        prose, self._cleaned_at = clean_prose(self._received), len(self._received)
        if not self._shown.startswith(prose):
            self._show(prose.removeprefix(self._shown) if prose.startswith(self._shown) else f"\n\n{prose}")
            self._shown = prose
