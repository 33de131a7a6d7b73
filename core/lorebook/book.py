"""A book's lore entries."""

from core.storage.content import ContentManager
from core.storage.database import Database
from core.storage.journal import Journal


class Lorebook:
    def __init__(self, database: Database, content: ContentManager, journal: Journal) -> None:
        self._database = database
