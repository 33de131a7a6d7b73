"""Choosing a model, and testing it."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from core.operations.model_settings import Choice, ModelSetup, choose_model, model_setup
from core.progress import Progress
from core.web.routes.given import Folder
from core.web.shapes import Asked, Shown

router = APIRouter(prefix="/model", tags=["model"])


class ModelChoice(Asked):
    name: Annotated[str, Field(max_length=500)] | None = None
    base_url: Annotated[str, Field(max_length=500)] | None = None
    context_window: Annotated[int, Field(le=100_000_000)] | None = None


class Diagnosis(Shown):
    """It is not `advisable` if it works, but not well enough to rely on."""

    subject: str
    ok: bool
    detail: str
    advisable: bool


@router.get("")
def get_model(root: Folder) -> ModelSetup:
    return model_setup(root)


@router.put("")
def set_model(root: Folder, choice: ModelChoice) -> ModelSetup:
    """Write the choice to `saga.toml`. A server that only that file names is sent no key."""
    return choose_model(root, Choice(**choice.model_dump()))


@router.post("/test")
def test_model(root: Folder) -> list[Diagnosis]:
    """As `saga doctor`: two tiny requests to each model that the settings name, and the short test of continuity."""
    from core.operations.doctor import doctor  # The model clients are slow to import.

    return [Diagnosis.model_validate(found) for found in doctor(root, {}, Progress())]
