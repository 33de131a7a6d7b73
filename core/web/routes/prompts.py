"""Routes that list, check, change and reset the book's prompts."""

from typing import Annotated

from fastapi import APIRouter, Query

from core.operations import prompts
from core.web.routes.dependencies import OpenBook
from core.web.schemas import RequestBody, ResponseBody, TextEdit

router = APIRouter(prefix="/prompts", tags=["prompts"])

PromptName = Annotated[str, Query(max_length=100, examples=["scene/draft"])]


class PromptSummary(ResponseBody):
    name: str
    purpose: str
    variables: list[str]
    overridden: bool


class ListedPrompt(PromptSummary):
    problem: prompts.PromptProblem | None


class PromptText(RequestBody):
    text: str


class OpenPrompt(PromptSummary):
    """A prompt with the `text` that this book uses, SAGA's own as `default`, and the `fields` that it may read."""

    fields: list[str]
    text: str
    default: str
    checksum: str


@router.get("")
def list_prompts(project: OpenBook) -> list[ListedPrompt]:
    """List the prompts, each with the first mistake in the book's own text of it."""
    return [ListedPrompt(**each) for each in prompts.prompts_with_problems(project)]


@router.get("/text")
def get_prompt(project: OpenBook, name: PromptName) -> OpenPrompt:
    """Get one prompt for editing."""
    return OpenPrompt(**prompts.open_prompt(project, name))


@router.post("/check")
def check_prompt(project: OpenBook, name: PromptName, draft: PromptText) -> list[prompts.PromptProblem]:
    """Try a text for a prompt, with no model, and list its mistakes. Nothing is saved."""
    return prompts.check_prompt(project, name, draft.text)


@router.put("/text")
def save_prompt(project: OpenBook, name: PromptName, edit: TextEdit) -> OpenPrompt:
    """Save the book's own text of a prompt. One with a mistake is refused, and a save over a newer text is a 409."""
    prompts.save_prompt(project, name, edit.text, edit.checksum)
    return get_prompt(project, name)


@router.delete("/text")
def reset_prompt(project: OpenBook, name: PromptName) -> OpenPrompt:
    """Go back to SAGA's own prompt."""
    prompts.reset_prompt(project, name)
    return get_prompt(project, name)
