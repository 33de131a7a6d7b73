"""What a node is given: the state, the run, and what the state's refs point to."""

from functools import cached_property

from core.book.chapters import ChapterSlot
from core.book.versions import Version
from core.config import Role
from core.continuity.plan_parts import updated_cards, updated_story
from core.langgraph.content_manager import get_chapter_plan, get_scene_drafts
from core.langgraph.state import NarrativeState
from core.llm.embeddings import Embedder
from core.llm.model import Model
from core.run import Run
from core.storage.content import ContentRef
from core.story.chapter import Chapter, chapter_identifier
from core.story.plan import SceneCard, Story
from core.story.run_options import Rewrite
from core.story.thread_plan import place_on_cards

_ANOTHER_TAKE = "This is take {}. Pass over the first way of telling it that comes to mind."


class Step:
    """One run of one node. Each thing is loaded when first needed, and stays the same until the node ends."""

    def __init__(self, state: NarrativeState, run: Run) -> None:
        self.state = state
        self.run = run
        self.project = run.project
        self.content = run.project.content
        self.progress = run.progress

    @cached_property
    def story(self) -> Story:
        """Load the plan as this node should see it.

        Planning follows its own refs. A chapter reads the current story, so a resumed one takes up edits.

        Words of the plan that prose has overtaken are brought up to date, here and on the cards.
        """
        if "chapter_id" not in self.state:
            return self.project.story.load(self.state)
        story = updated_story(self.project.story.load(), self.project.continuity.overtaken(self.number))
        return self._as_asked(story, self.request) if self.request else story

    @cached_property
    def request(self) -> Rewrite | None:
        return Rewrite(**self.content.load_json(ref)) if (ref := self.state.get("rewrite_ref")) else None

    @property
    def is_anew(self) -> bool:
        """Whether a whole accepted chapter is being written again."""
        return self.request is not None and self.request.scene is None

    @property
    def number(self) -> int:
        return self._slot.number

    @cached_property
    def cards(self) -> list[SceneCard]:
        """Each clue and reveal that is now planned for the chapter is on one, whatever was edited since."""
        cards = [SceneCard(**card) for card in get_chapter_plan(self.state, self.content)]
        cards = updated_cards(self.state["chapter_id"], cards, self.project.continuity.overtaken(self.number))
        if self.story.threads and self.base and not self.is_anew:
            accepted = self.project.chapters.read(self.base, self.number)
            return self.project.threads.in_chapter(self.story, accepted).cards(cards)
        return place_on_cards(self.story.threads, self.number, cards, {})

    @cached_property
    def scenes(self) -> list[str]:
        """The text of those that are written so far."""
        return get_scene_drafts(self.state, self.content)

    @cached_property
    def chapter(self) -> Chapter:
        return Chapter.from_cards(self.state["chapter_id"], self.number, self.scenes, self.cards)

    @cached_property
    def base(self) -> Version | None:
        """The accepted version that is being revised or rewritten."""
        return self.version(self.state["base_version"]) if "base_version" in self.state else None

    @property
    def identifier(self) -> str:
        return chapter_identifier(self.state["chapter_id"])

    def version(self, number: int) -> Version:
        return self.project.chapters.version(self._slot, number)

    def model(self, role: Role) -> Model:
        return self.run.models.get(role, self.state["attempt"])

    def embedder(self) -> Embedder | None:
        """Return the embedder, or None if there is none or the writer is too small to be shown recalled passages."""
        models = self.run.models
        return None if models.endpoints["write"].small else models.embedder(self.story.bible.language)

    def save(self, data: object, content_type: str) -> ContentRef:
        """Store data as JSON, under this chapter."""
        return self.content.save_json(data, content_type, self.identifier)

    @cached_property
    def _slot(self) -> ChapterSlot:
        return self.project.chapters.by_id(self.state["chapter_id"])

    def _as_asked(self, story: Story, request: Rewrite) -> Story:
        """Apply a rewrite's request to the plan.

        For this rewrite alone, its note is one of the chapter's, and its length the length of each scene.
        """
        entry, take = story.chapters[self.number - 1], self.state["take"]
        notes = [*entry.notes, request.note, _ANOTHER_TAKE.format(take) * (take > 1)]
        summary = self.base and self.base.refs.get("summaries_ref")
        told = " ".join(self.content.load_list_of_texts(summary) if summary else ())
        # Until a sweep has looked, the synopsis of an edited chapter may be stale.
        is_unswept = any(each.first.chapter_id == entry.id for each in self.project.continuity.unswept_changes())
        return story.with_chapter(
            self.number,
            notes=tuple(filter(None, notes)),
            synopsis=(told or entry.synopsis) if is_unswept else (entry.synopsis or told),
            scene_lengths=tuple(request.words or size for size in entry.scene_lengths),
        )
