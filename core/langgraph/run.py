"""What nodes depend on. It reaches them through LangGraph's runtime context, and is never checkpointed."""

from dataclasses import dataclass

from core.config import Role
from core.context.pack import Material, Pack, pack_for
from core.langgraph.content_manager import get_chapter_plan, get_scene_drafts
from core.langgraph.state import NarrativeState
from core.llm.embeddings import Embedder
from core.llm.model import Model
from core.llm.models import Models
from core.manuscript.versions import Version
from core.progress import Progress
from core.project import Project
from core.story.chapter import Chapter
from core.story.plan import SceneCard, Story
from core.story.requests import PauseAt, Rewrite

_ANOTHER_TAKE = "This is take {}. Pass over the first way of telling it that comes to mind."


@dataclass(frozen=True)
class Run:
    project: Project
    models: Models
    progress: Progress
    pause_at: PauseAt | None = None

    def model(self, state: NarrativeState, role: Role) -> Model:
        return self.models.get(role, state["attempt"])

    def story(self, state: NarrativeState) -> Story:
        """Planning follows its own refs. A chapter reads the current story, so a resumed one takes up edits."""
        story = self.project.story.load(None if "chapter_id" in state else state)
        return self._as_asked(story, state, request) if (request := self.rewrite(state)) else story

    def rewrite(self, state: NarrativeState) -> Rewrite | None:
        return Rewrite(**self.project.content.load_json(state["rewrite_ref"])) if "rewrite_ref" in state else None

    def is_anew(self, state: NarrativeState) -> bool:
        """Whether a whole accepted chapter is being written again."""
        request = self.rewrite(state)
        return request is not None and request.scene is None

    def version(self, state: NarrativeState, number: int) -> Version:
        return self.project.chapters.version(self.project.chapters.by_id(state["chapter_id"]), number)

    def number(self, state: NarrativeState) -> int:
        return self.project.chapters.by_id(state["chapter_id"]).number

    def cards(self, state: NarrativeState) -> list[SceneCard]:
        return [SceneCard(**card) for card in get_chapter_plan(state, self.project.content)]

    def chapter(self, state: NarrativeState) -> Chapter:
        """The scenes written so far."""
        texts = get_scene_drafts(state, self.project.content)
        return Chapter.from_cards(state["chapter_id"], self.number(state), texts, self.cards(state))

    def pack(self, material: Material, room: int, model: Model) -> Pack:
        return pack_for(material, min(room, self.project.settings.context.budget), model)

    def embedder(self, state: NarrativeState) -> Embedder | None:
        """None for a small writer too, which is shown no recalled passages."""
        return None if self.models.endpoints["write"].small else self.models.embedder(self.story(state).bible.language)

    def _as_asked(self, story: Story, state: NarrativeState, request: Rewrite) -> Story:
        """For this rewrite alone, its note is one of the chapter's, and its length the length of each scene."""
        number, refs = self.number(state), self.version(state, state["base_version"]).refs
        entry = story.chapters[number - 1]
        notes = [*entry.notes, request.note, _ANOTHER_TAKE.format(state["take"]) * (state["take"] > 1)]
        summary = self.project.content.load_list_of_texts(refs["summaries_ref"]) if "summaries_ref" in refs else []
        return story.with_chapter(
            number,
            notes=tuple(filter(None, notes)),
            synopsis=entry.synopsis or " ".join(summary),
            scene_lengths=tuple(request.words or size for size in entry.scene_lengths),
        )
