"""The project, models and progress that one run works with.

Graph nodes get it through LangGraph's runtime context, so it is never checkpointed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from core.advice import advice
from core.context.pack import Material, Pack, pack_for
from core.continuity.book_text import BookText
from core.continuity.judge import LEAST_WINDOW, Judge, reader_key
from core.continuity.reader import ChapterReader
from core.continuity.recall_earlier import EarlierRecall, ReadingCache
from core.continuity.secret_screen import SecretScreen
from core.llm.model import Model
from core.llm.pool import ModelPool
from core.progress import Progress
from core.project import Project
from core.story.run_options import PauseAt


@dataclass(frozen=True)
class Run:
    """What one run depends on."""

    project: Project
    models: ModelPool
    progress: Progress
    pauses: frozenset[PauseAt] = frozenset()
    """Where the chapter in hand waits for the author."""
    chapters_to_come: int = 0
    """How many more chapters the run will write after this one, with no pause."""
    told: set[str] = field(default_factory=set)
    """The notices that are given once in a run."""
    reading_cache: ReadingCache = field(default_factory=ReadingCache)

    def pack(self, material: Material, room: int, model: Model) -> Pack:
        """Fit the material into `room` tokens, within the book's context budget."""
        return pack_for(material, min(room, self.project.settings.context.budget), model)

    def judge(self) -> Judge | None:
        """Return the model that reads for continuity, or None if it is too small to be asked.

        All runs share its replies, so the same question is never paid for twice.
        """
        if (endpoint := self.models.endpoints["extract"]).small:
            self._tell_once(
                f"{endpoint.model.rpartition('/')[2]} is too small to judge continuity, so the prose is not read for "
                "it, and its facts wait for your review. A larger model for [model.extract] does both."
            )
            return None
        language, endpoint = self.project.story.load().bible.language, self.models.get("extract", "").client.endpoint
        budget = min(endpoint.window, self.project.settings.context.reading_budget)
        if budget < LEAST_WINDOW:
            remedy = (
                endpoint.preset.window_advice
                if budget == endpoint.window
                else ("Raise the reading budget (context.reading_budget)")
            )
            self._tell_once(
                f"Continuity is read {budget:,} tokens at a time. That is under the {LEAST_WINDOW:,} that "
                f"it needs, so slips far apart will be missed. {remedy}, or "
                + advice("use `saga check --deep --thorough`.", "ask for a thorough reading.")
            )
        return Judge(self.models.get("extract", f"reading_{reader_key(endpoint.model, language)}"), language, budget)

    def reader(self, judge: Judge, book: BookText) -> ChapterReader:
        """Make a continuity reader for the book as `book` has it."""
        project = self.project
        recollection = EarlierRecall(
            project.canon, project.recall, partial(self.models.embedder, judge.language), self.reading_cache
        )
        parallel, threads = project.settings.run.parallel, project.story.load().threads
        return ChapterReader(project.continuity, judge, recollection, book, self.progress, parallel, threads)

    def screen(self, truths: Sequence[str]) -> SecretScreen:
        """Make the screen that keeps these truths from a writer. It asks the reading model, or else the planner."""
        judge, records = None, self.project.continuity.records
        if truths and not self.models.endpoints["extract"].small:
            judge = self.judge()
        elif truths and not self.models.endpoints["plan"].small:
            model = self.models.get("plan", "screening")
            judge = Judge(model, self.project.story.load().bible.language, model.window)
        elif truths:
            self._tell_once(
                "The model is too small to judge what gives a secret away, so only a secret's own words are kept from "
                "the writer. Keep it out of the sheets and synopses before its reveal."
            )
        return SecretScreen(records, truths, judge, self._tell_once)

    def tell_of_dropped(self, count: int) -> None:
        """Tell the author how many conflicts were left out because their quotes were not found."""
        if count:
            self.progress.notice(
                f"The model named {count} conflict{'s' * (count > 1)} with a quote that is not in the text. "
                f"{'They were' if count > 1 else 'It was'} left out."
            )

    def _tell_once(self, notice: str) -> None:
        if notice not in self.told:
            self.told.add(notice)
            self.progress.notice(notice)
