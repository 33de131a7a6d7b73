"""Decide which books a workspace may open, and change from one to another."""

from collections.abc import Callable
from pathlib import Path

from core.errors import InputError
from core.operations.open_book import open_book
from core.operations.series import nearby_folders


class Shelf:
    """The books that can be served in place of the present one: those in the same parent folder.

    A workspace that `is_shared` has had its link given out for one book. It reaches only that and its new sequels.
    """

    def __init__(self, serve: Callable[[Path], None], *, is_shared: bool) -> None:
        self._serve = serve
        self._is_shared = is_shared
        self._known: set[Path] = set()

    def add(self, root: Path) -> None:
        """Note a book that was started here."""
        self._known.add(root)

    def others(self, root: Path) -> list[Path]:
        """List the folders of the books that can be opened from the one in `root`."""
        return [each for each in nearby_folders(root) if each != root and (each in self._known or not self._is_shared)]

    def open(self, root: Path, folder: str) -> None:
        """Change to the book in the folder of that name. If it cannot be opened, the present one stays."""
        if not (chosen := next((each for each in self.others(root) if each.name == folder), None)):
            raise InputError("There is no such book beside this one. Choose one from the list.")
        with open_book(chosen):
            self._serve(chosen)
        self._known.add(root)
