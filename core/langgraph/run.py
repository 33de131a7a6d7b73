"""What nodes depend on. It reaches them through LangGraph's runtime context, and is never checkpointed."""

from dataclasses import dataclass

from core.config import Role
from core.context.pack import Material, Pack, pack_for
from core.langgraph.content_manager import get_chapter_plan, get_scene_drafts
from core.langgraph.state import NarrativeState
from core.llm.embeddings import Embedder
from core.llm.model import Model
from core.llm.models import Models
from core.progress import Progress
from core.project import Project
from core.story.chapter import Chapter
from core.story.plan import SceneCard, Story


@dataclass(frozen=True)
class Run:
    project: Project
    models: Models
    progress: Progress

    def model(self, state: NarrativeState, role: Role) -> Model:
        return self.models.get(role, state["attempt"])

    def story(self, state: NarrativeState) -> Story:
        """Planning follows its own refs. A chapter reads the current story, so a resumed one takes up edits."""
        return self.project.story.load(None if "chapter_id" in state else state)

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
