"""Prose shown as it streams in, a sentence at a time, without what cleaning will take off."""

import re
from collections.abc import Callable

from core.llm.cleaning import clean_prose

_PAUSE = re.compile(r"[.!?。！？\n]")
_OPENING = 80
"""Characters to wait for, so that a greeting can be told from a first sentence."""


class Preview:
    def __init__(self, show: Callable[[str], None]) -> None:
        self._show = show
        self._shown = ""
        self._received = ""
        self._cleaned_at = 0

    def add(self, text: str) -> None:
        self._received += text
        # Each showing cleans the whole reply, so a very long one is shown in ever larger steps.
        if _PAUSE.search(text) and len(self._received) > max(_OPENING, self._cleaned_at * 1.02):
            self._catch_up()

    def close(self) -> None:
        self._catch_up()
        if self._shown:
            self._show("\n\n")

    def _catch_up(self) -> None:
        prose, self._cleaned_at = clean_prose(self._received), len(self._received)
        if not self._shown.startswith(prose):
            self._show(prose.removeprefix(self._shown) if prose.startswith(self._shown) else f"\n\n{prose}")
            self._shown = prose
