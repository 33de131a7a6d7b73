"""What nodes depend on. It reaches them through LangGraph's runtime context, and is never checkpointed."""

from dataclasses import dataclass

from core.context.pack import Material, Pack, pack_for
from core.llm.model import Model
from core.llm.models import Models
from core.progress import Progress
from core.project import Project
from core.story.requests import PauseAt


@dataclass(frozen=True)
class Run:
    project: Project
    models: Models
    progress: Progress
    pause_at: PauseAt | None = None

    def pack(self, material: Material, room: int, model: Model) -> Pack:
        return pack_for(material, min(room, self.project.settings.context.budget), model)
