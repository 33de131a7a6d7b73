"""The cast of a book in Chinese."""

from core.knowledge.cast.pages import Pages
from core.knowledge.cast.records import Cast


def read_chinese(pages: Pages) -> Cast:
    return Cast([], [])
