"""Open a book and wire its parts together."""

import errno
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from core.advice import advice
from core.book.change_history import on_undoable
from core.book.chapter_index import on_renamed
from core.book.chapters import Chapters
from core.book.scene_plan import ScenePlan
from core.book.series import Series
from core.book.story_files import StoryFiles
from core.config import Settings, load_settings
from core.errors import InputError, ReadOnlyError
from core.progress import Progress
from core.storage.call_log import CALLS
from core.storage.conflicted_copies import conflicted_copies, join_conflicted_copies, read_with_copies
from core.storage.content import ContentManager
from core.storage.database import DATABASE, Database, copy_database
from core.storage.format_version import require_known_format
from core.storage.git_files import prepare_for_git
from core.storage.head_file import read_head, write_head
from core.storage.journal import Handlers, Journal
from core.storage.journal_lines import JOURNAL
from core.storage.links import require_contained
from core.storage.read_only import is_read_only
from core.storage.reply_cache import ReplyCache
from core.storage.result_cache import CACHE, ResultCache
from core.storage.working_files import WorkingFiles

if TYPE_CHECKING:
    from core.context.recall import Recall
    from core.context.sources import Sources
    from core.context.summaries import Memory
    from core.continuity.author_notes import Notes
    from core.continuity.checks.input_loader import CheckInputLoader
    from core.continuity.service import Continuity
    from core.continuity.thread_tracking import ThreadTracker
    from core.knowledge.canon import Canon
    from core.knowledge.decisions import Decisions
    from core.knowledge.graph_adapter import GraphAdapter
    from core.llm.book_prompts import BookPrompts
    from core.llm.pool import ModelPool
    from core.lorebook.entries import Lorebook

SEARCH_INDEX = ".saga/search.db"
CHECKPOINTS = ".saga/checkpoints.db"

T = TypeVar("T")


class _Part(Generic[T]):
    """An attribute that is made once, when any thread first needs it."""

    def __init__(self, make: Callable[["Project"], T]) -> None:
        self._make = make

    def __get__(self, project: "Project", _owner: object) -> T:
        with project._wiring:
            if (name := self._make.__name__) not in vars(project):
                vars(project)[name] = self._make(project)
        return cast(T, vars(project)[name])


class Project:
    """An open book. Most parts are imported and made on first use, so that `status` does not wait for them."""

    def __init__(self, root: Path, settings: Settings, records: Path | None = None) -> None:
        """Wire the parts that every command needs.

        `records` stands in for `root` as the place of the journal and the database, so that copies can be tried.
        """
        self.root = root
        self.settings = settings
        self.read_only = is_read_only(root)
        self.notices: list[str] = []
        """What the author should hear of opening the book."""
        self._records = records or root
        self._wiring = threading.RLock()
        self.content = ContentManager(root, compress=settings.store.compress)
        self.database = Database((records or root) / DATABASE)
        self.journal = Journal(
            (records or root) / JOURNAL, self.database, self._journal_handlers, root if self.read_only else None
        )
        self.cache = ResultCache((records or root) / CACHE)
        self.working_files = WorkingFiles(root, self.database, self.content, self.cache)
        self.story = StoryFiles(root, self.database, self.content, self.journal, self.working_files)
        self.series = Series(self.database, self.content, self.journal)
        self.chapters = Chapters(self.database, self.content, self.journal, self.working_files)

    @_Part
    def canon(self) -> "Canon":
        from core.knowledge.canon import Canon

        return Canon(self.database, self.content, self.settings.canon, self._graph_adapter)

    @_Part
    def decisions(self) -> "Decisions":
        from core.knowledge.decisions import Decisions

        return Decisions(self.database, self.journal)

    @_Part
    def lore(self) -> "Lorebook":
        from core.lorebook.entries import Lorebook

        return Lorebook(self.database, self.content, self.journal, self.cache)

    @_Part
    def continuity(self) -> "Continuity":
        from core.continuity.records import Records
        from core.continuity.service import Continuity

        return Continuity(
            Records(self.database, self.journal),
            self.content,
            self.chapters,
            self.story,
            self._notes,
            self.decisions.undismissed,
            self.series.books,
        )

    @_Part
    def threads(self) -> "ThreadTracker":
        from core.continuity.thread_tracking import ThreadTracker

        return ThreadTracker(self.continuity.records, self.chapters, self.cache)

    @_Part
    def memory(self) -> "Memory":
        from core.context.summaries import Memory

        return Memory(self.chapters, self.content)

    @_Part
    def recall(self) -> "Recall":
        from core.context.recall import Recall

        return Recall(self._records / SEARCH_INDEX, self.chapters, self.content)

    @_Part
    def sources(self) -> "Sources":
        from core.context.sources import Sources

        return Sources(self.chapters, self.canon, self.memory, self.lore, self.recall)

    @_Part
    def check_inputs(self) -> "CheckInputLoader":
        from core.continuity.checks.input_loader import CheckInputLoader

        return CheckInputLoader(self.chapters, self.canon, self.threads, self.decisions)

    def scene_plan(self, chapter_id: int) -> ScenePlan:
        return ScenePlan(self.content, self.database, chapter_id)

    def models(self, progress: Progress, *, daily_limit: float | None = None) -> "closing[ModelPool]":
        """Make the models for one run, which caps apply to. An automatic one also has a `daily_limit`."""
        from core.llm.pool import ModelPool

        replies = ReplyCache(self.content, "replies")
        return closing(
            ModelPool(self.settings, self.database, replies, progress, self.prompts(progress), daily_limit=daily_limit)
        )

    def prompts(self, progress: Progress) -> "BookPrompts":
        """Read the book's prompts, and tell the author of those that it overrides. Raises if one is broken."""
        from core.llm.book_prompts import FOLDER, BookPrompts
        from core.story.language import length_unit

        prompts, language = BookPrompts.load(self.root), self.story.load().bible.language
        if problems := prompts.problems():
            raise problems[0]
        if prompts.overrides:
            names = ", ".join(name for name, _ in prompts.overrides)
            progress.notice(
                f"This book has prompts of its own in {FOLDER}/: {names}. "
                + advice("`saga prompts` lists them.", "They are under Book, in Prompts.")
            )
        return prompts.sharing(language=language, unit=length_unit(language))

    def catch_up(self) -> None:
        """Take in whatever has come from git or a synced folder, and bring the database up to date."""
        if not self.read_only and conflicted_copies(self.root, ".saga"):
            with self.database.transaction(), self.content.exclusive():
                self.notices += join_conflicted_copies(self.root)
        self.journal.catch_up()
        self.notices += self.journal.notices

    def close(self) -> None:
        for name in ("recall", "canon", "database"):
            if name in vars(self):
                getattr(self, name).close()

    def _journal_handlers(self) -> Handlers:
        """List what applies each kind of journal entry. The kinds are stored, so they keep their names."""
        from core.continuity import records

        index, canon, decisions, lore = self.chapters.index, self.canon, self.decisions, self.lore
        return {
            "story": [self.story.on_story, index.on_story, canon.on_story],
            "matter": [self.story.on_matter],
            "series": [self.series.on_series, canon.on_series],
            "version": [index.on_version],
            "accepted": [index.on_accepted, canon.on_accepted],
            "accepted_again": [index.on_accepted_again],
            "synced": [index.on_synced],
            "locked": [index.on_locked],
            "renamed": [on_renamed],
            "undoable": [on_undoable],
            "decided": [decisions.on_decided, records.on_decided],
            "undone": [decisions.on_undone],
            "followed": [decisions.on_followed],
            "lore": [lore.on_lore, records.on_lore],
            "lore_removed": [lore.on_lore_removed],
            "continuity": [records.on_continuity],
            "sweep_owed": [records.on_sweep_owed],
        }

    def _notes(self) -> "Notes":
        from core.continuity.author_notes import all_notes

        return all_notes(self.story.load(), self.lore, self.canon, self.decisions)

    def _graph_adapter(self) -> "GraphAdapter":
        if self.settings.canon.backend == "neo4j":
            from core.knowledge.neo4j_graph import open_neo4j

            return open_neo4j(self.settings.variables, self.root)
        from core.knowledge.sqlite_graph import SQLiteGraphAdapter

        return SQLiteGraphAdapter(self.database)


@contextmanager
def open_project(root: Path, flags: Mapping[str, object] | None = None, *, create: bool = False) -> Iterator[Project]:
    """Open the book in `root`, and bring its database up to date.

    A read-only book is opened on copies of its logs and database.

    `flags` are as for `load_settings`. With `create`, the folder need not hold a book yet.
    """
    require_contained(root)
    root = root.resolve()
    missing = InputError(
        f"There is no book in {root}. "
        + advice(
            "Start one with `saga new DIR --premise …`, or name its folder with -C DIR.",
            "Reload the page to start one.",
        )
    )
    if not (create or (root / JOURNAL).is_file() or (root / DATABASE).is_file()):
        raise missing
    require_known_format(root)
    settings = load_settings(root, flags)
    with ExitStack() as stack:
        records = stack.enter_context(_copied_records(root)) if is_read_only(root) else None
        project = stack.enter_context(closing(Project(root, settings, records)))
        project.catch_up()
        if not (create or project.story.exists()):
            raise missing
        if not project.read_only:
            project.notices += prepare_for_git(root)
        try:
            yield project
        except OSError as error:
            is_own = isinstance(error.filename, str) and Path(error.filename).is_relative_to(root)
            if project.read_only and is_own and error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
                raise ReadOnlyError(root) from error
            raise


@contextmanager
def _copied_records(root: Path) -> Iterator[Path]:
    """Yield a temporary folder with a read-only book's logs, and its database to bring up to date."""
    with TemporaryDirectory() as name:
        (folder := Path(name)).joinpath(".saga").mkdir()
        if (root / DATABASE).is_file():
            copy_database(root / DATABASE, folder / DATABASE)
        for log in (JOURNAL, CALLS):
            write_head(folder / log, read_head(root / log))
            (folder / log).write_bytes(read_with_copies(root, log))
        yield folder
