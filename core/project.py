"""Opens a book and wires its parts together."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from core.checks.gathering import Gatherer
from core.checks.notes import EditorNotes
from core.config import Settings, load_settings
from core.context.memory import Memory
from core.context.sources import Sources
from core.editing.edits import Edits
from core.editing.following import Follower
from core.editing.renaming import Renames
from core.errors import InputError
from core.knowledge.adapter import GraphAdapter
from core.knowledge.canon import Canon
from core.knowledge.decisions import Decisions
from core.knowledge.sqlite_graph import SQLiteGraphAdapter
from core.lorebook.book import Lorebook
from core.manuscript.chapters import Chapters
from core.manuscript.scene_plan import ScenePlan
from core.manuscript.story_files import StoryFiles
from core.progress import Progress
from core.storage.content import ContentManager
from core.storage.database import DATABASE, Database
from core.storage.formats import require_known_format
from core.storage.journal import Journal
from core.storage.journal_lines import JOURNAL
from core.storage.memo import Memo
from core.storage.working_files import WorkingFiles

if TYPE_CHECKING:
    from core.context.recall import Recall
    from core.llm.models import Models

SEARCH_INDEX = ".saga/search.db"
CHECKPOINTS = ".saga/checkpoints.db"


class Project:
    def __init__(self, root: Path, settings: Settings, records: Path | None = None) -> None:
        """`records` stands in for `root` as the place of the journal and the database, so that copies can be tried."""
        self.root = root
        self.settings = settings
        self.content = ContentManager(root, compress=settings.store.compress)
        self.database = Database((records or root) / DATABASE)
        self.journal = Journal((records or root) / JOURNAL, self.database)
        self.working = WorkingFiles(root, self.database, self.content)
        self.story = StoryFiles(root, self.database, self.content, self.journal, self.working)
        self.chapters = Chapters(self.database, self.content, self.journal, self.working)
        self.canon = Canon(self.database, self.content, self.journal, settings.canon, self._graph_adapter)
        self.decisions = Decisions(self.database, self.journal)
        self.lore = Lorebook(self.database, self.content, self.journal)
        self.memory = Memory(self.database, self.content)
        self.sources = Sources(self.chapters, self.canon, self.memory, self.lore, self.recall)
        self.gatherer = Gatherer(self.chapters, self.canon, self.lore)
        self.editor_notes = EditorNotes(self.database)
        follower = Follower(self.content, self.chapters, self.canon, self.decisions)
        self.edits = Edits(
            root, self.content, self.journal, self.working, self.story, self.chapters, self.lore, follower
        )
        self.renames = Renames(self.database, self.edits)
        self._recall: Recall | None = None

    def recall(self) -> "Recall":
        """The search index, opened on first use."""
        from core.context.recall import Recall  # NumPy is slow to import.

        self._recall = self._recall or Recall(self.root / SEARCH_INDEX, self.chapters, self.content)
        return self._recall

    def scene_plan(self, chapter_id: int) -> ScenePlan:
        return ScenePlan(self.content, chapter_id)

    def models(self, progress: Progress) -> "closing[Models]":
        """The models for one run, which caps apply to."""
        from core.llm.models import Models  # The clients are slow to import.

        return closing(Models(self.settings, self.database, Memo(self.content, "replies"), progress))

    def close(self) -> None:
        if self._recall:
            self._recall.close()
        self.canon.close()
        self.database.close()

    def _graph_adapter(self) -> GraphAdapter:
        if self.settings.canon.backend == "neo4j":
            from core.knowledge.neo4j_graph import open_neo4j  # The driver is slow to import.

            return open_neo4j(self.settings.variables, self.root)
        return SQLiteGraphAdapter(self.database)


@contextmanager
def open_project(
    root: Path,
    flags: Mapping[str, object] | None = None,
    variables: Mapping[str, str] | None = None,
    *,
    create: bool = False,
) -> Iterator[Project]:
    """`flags` and `variables` are as for `load_settings`. With `create`, the folder need not hold a book yet."""
    root = root.resolve()
    missing = InputError(
        f"There is no book in {root}. Start one with `saga new DIR --premise …`, or name its folder with -C DIR."
    )
    if not (create or (root / JOURNAL).is_file() or (root / DATABASE).is_file()):
        raise missing
    require_known_format(root)
    with closing(Project(root, load_settings(root, flags, variables))) as project:
        project.journal.catch_up()
        if not (create or project.story.exists()):
            raise missing
        yield project
