"""Routes that choose a model, price it, limit its spending, and test it."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field, SecretStr

from core.operations.keys import forget_key, set_key
from core.operations.model_settings import (
    Choice,
    ModelSetup,
    OwnPrices,
    SpendingLimits,
    choose_model,
    model_setup,
    set_limits,
    set_prices,
)
from core.progress import Progress
from core.web.amounts import read_amount
from core.web.routes.dependencies import BookFolder
from core.web.schemas import RequestBody, ResponseBody

router = APIRouter(prefix="/model", tags=["model"])

Amount = Annotated[str, Field(max_length=40, description="As it was typed, such as $2.50. A blank sets none.")]


class ModelChoiceRequest(RequestBody):
    name: Annotated[str, Field(max_length=500)] | None = None
    base_url: Annotated[str, Field(max_length=500)] | None = None
    context_window: Annotated[int, Field(le=100_000_000)] | None = None


class PricesRequest(RequestBody):
    input_price: Amount
    output_price: Amount


class LimitsRequest(RequestBody):
    max_cost: Amount
    max_book_cost: Amount
    max_tokens: Annotated[int, Field(ge=1, le=10**12)] | None


class RoughCostResponse(ResponseBody):
    chapters: int
    length: int
    cost: float | None


class PriceResponse(ResponseBody):
    """The price of a million tokens, if it is known, and roughly what the next chapter and the `rest` would cost."""

    input_price: float | None
    output_price: float | None
    is_own_price: bool
    is_paid: bool
    can_limit: bool
    unit: str
    next_chapter: RoughCostResponse
    rest: RoughCostResponse | None
    reading: RoughCostResponse | None
    spent: float


class KeyRequest(RequestBody):
    """`provider` is a provider's name or a server's address. With no `key`, the stored one is removed."""

    provider: Annotated[str, Field(max_length=500)]
    key: SecretStr | None


class DiagnosisResponse(ResponseBody):
    """The result of one test. It is not `advisable` if it works, but not well enough to rely on."""

    part: str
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


@router.put("/prices")
def set_model_prices(root: BookFolder, request: PricesRequest) -> ModelSetup:
    """Set what a million tokens of the chosen model cost. The prices stay with that model."""
    read = read_amount(request.input_price, "The price for reading")
    return set_prices(root, OwnPrices(read, read_amount(request.output_price, "The price for writing")))


@router.put("/limits")
def set_spending_limits(root: BookFolder, request: LimitsRequest) -> ModelSetup:
    """Set the most that a run, and the whole book, may cost."""
    run = read_amount(request.max_cost, "The limit for a run")
    book = read_amount(request.max_book_cost, "The limit for the book")
    return set_limits(root, SpendingLimits(request.max_tokens, run, book))


@router.get("/price")
def get_price(root: BookFolder) -> PriceResponse:
    """Show the model's price, and roughly what a chapter and the book would cost."""
    from core.operations.model_offer import quote_price  # The model clients are slow to import.

    return PriceResponse.model_validate(quote_price(root))


@router.get("/names")
def list_model_names(root: BookFolder) -> list[str]:
    """Ask the chosen provider which models it offers."""
    from core.operations.model_offer import list_offered_models

    return list_offered_models(root)


@router.post("/test")
def test_model(root: BookFolder) -> list[DiagnosisResponse]:
    """Test each model that the settings name, as `saga doctor` does: two tiny requests and a continuity test."""
    from core.operations.doctor import diagnose_models

    return [DiagnosisResponse.model_validate(found) for found in diagnose_models(root, Progress())]
