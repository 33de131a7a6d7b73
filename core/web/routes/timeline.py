"""Routes for the timeline. A model's reading of it is a run."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from core.operations import timeline
from core.operations.read_timeline import estimate_timeline
from core.story.story_order import Gap
from core.web.routes.dependencies import OpenBook
from core.web.run_state import RunEstimate
from core.web.schemas import Id, RequestBody

router = APIRouter(prefix="/timeline", tags=["timeline"])


class NamedSceneRequest(RequestBody):
    id: Id


class SceneTimeRequest(NamedSceneRequest):
    """The author's word on a scene's time. What is left out stays as it is."""

    when: Annotated[str, Field(max_length=200)] | None = None
    flashback: bool | None = None
    gap: Gap | None = None
    placement: timeline.Placement | None = None


class TimelineEstimate(RunEstimate):
    is_paid: bool


@router.get("")
def get_timeline(project: OpenBook) -> timeline.Timeline:
    """Get each written scene, with its place in the story's time where that is known."""
    return timeline.timeline(project)


@router.get("/estimate")
def get_timeline_estimate(project: OpenBook) -> TimelineEstimate:
    """Estimate a `timeline` run."""
    return TimelineEstimate.model_validate(estimate_timeline(project))


@router.post("/scene", status_code=204)
def set_scene_time(project: OpenBook, change: SceneTimeRequest) -> None:
    """Set a scene's time, or its place in the story's order."""
    timeline.set_scene_time(
        project, change.id, when=change.when, flashback=change.flashback, gap=change.gap, placement=change.placement
    )


@router.post("/forget", status_code=204)
def forget_scene_time(project: OpenBook, scene: NamedSceneRequest) -> None:
    """Take back all that the author has set of a scene's time."""
    timeline.forget_scene_time(project, scene.id)


@router.post("/as-told", status_code=204)
def take_scenes_as_told(project: OpenBook) -> None:
    """Put each scene of which nothing is stated after the one told before it."""
    timeline.take_as_told(project)
