"""Routes that choose a model, and test it."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field, SecretStr

from core.operations.keys import forget_key, set_key
from core.operations.model_settings import Choice, ModelSetup, choose_model, model_setup
from core.progress import Progress
from core.web.routes.dependencies import BookFolder
from core.web.schemas import RequestBody, ResponseBody

router = APIRouter(prefix="/model", tags=["model"])


class ModelChoiceRequest(RequestBody):
    name: Annotated[str, Field(max_length=500)] | None = None
    base_url: Annotated[str, Field(max_length=500)] | None = None
    context_window: Annotated[int, Field(le=100_000_000)] | None = None


class KeyRequest(RequestBody):
    """`provider` is a provider's name or a server's address. With no `key`, the stored one is removed."""

    provider: Annotated[str, Field(max_length=500)]
    key: SecretStr | None


class DiagnosisResponse(ResponseBody):
    """The result of one test. It is not `advisable` if it works, but not well enough to rely on."""

    subject: str
    ok: bool
    detail: str
    advisable: bool


@router.get("")
def get_model(root: BookFolder) -> ModelSetup:
    """Show the model in use, and the providers to choose from."""
    return model_setup(root)


@router.put("")
def set_model(root: BookFolder, choice: ModelChoiceRequest) -> ModelSetup:
    """Write the choice to `saga.toml`. A server that only that file names is sent no key but one stored for it."""
    return choose_model(root, Choice(**choice.model_dump()))


@router.put("/key")
def set_model_key(root: BookFolder, request: KeyRequest) -> ModelSetup:
    """Store or remove the user's key for one server. It is kept outside the book, and no route gives it back."""
    if request.key is None:
        forget_key(request.provider)
    else:
        set_key(request.provider, request.key.get_secret_value())
    return model_setup(root)


@router.post("/test")
def test_model(root: BookFolder) -> list[DiagnosisResponse]:
    """Test each model that the settings name, as `saga doctor` does: two tiny requests and a continuity test."""
    from core.operations.doctor import doctor  # The model clients are slow to import.

    return [DiagnosisResponse.model_validate(found) for found in doctor(root, {}, Progress())]
