"""Keep the notices from opening a book until the author has read them.

Most are given once, to whichever request happens to open the book first.
"""

import threading
from collections.abc import Sequence


class NoticeBoard:
    """The unread notices. One that comes with every opening stays dismissed for as long as it does."""

    def __init__(self) -> None:
        self.unread: tuple[str, ...] = ()
        self._dismissed: set[str] = set()
        self._lock = threading.Lock()

    def post(self, notices: Sequence[str]) -> None:
        """Take all the notices of one opening."""
        with self._lock:
            self._dismissed &= set(notices)
            self.unread = tuple(each for each in dict.fromkeys([*self.unread, *notices]) if each not in self._dismissed)

    def dismiss(self, notice: str) -> None:
        with self._lock:
            self._dismissed |= {notice} & set(self.unread)
            self.unread = tuple(each for each in self.unread if each != notice)
