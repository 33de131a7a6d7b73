"""Routes that tell the editor about the text that it holds, saved or not.

Offsets count UTF-16 code units, as a browser does.
"""

import re
from bisect import bisect_left
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from core.operations.editor_text import lay_out, paste
from core.operations.names_in_text import find_names, known_so_far
from core.story.facts import Entity
from core.story.position import LAST_SCENE, Position
from core.story.relations import EntityType
from core.web.routes.dependencies import ChapterNumber, OpenBook
from core.web.schemas import RequestBody, ResponseBody

router = APIRouter(prefix="/editor", tags=["manuscript"])

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


class TextSpan(ResponseBody):
    from_: int = Field(alias="from")
    to: int


class BrowserOffsets:
    """Turns offsets into a text into a browser's, which counts an emoji or a rare Chinese character as two."""

    def __init__(self, text: str) -> None:
        self._wide = [found.start() for found in _TWO_UNITS.finditer(text)]

    def __call__(self, start: int, end: int) -> dict[str, int]:
        return {"from": start + bisect_left(self._wide, start), "to": end + bisect_left(self._wide, end)}


class EditorText(RequestBody):
    text: str


class EmphasisSpan(TextSpan):
    """Italics with one mark at each end, or `bold` with two."""

    bold: bool


class SceneSpan(TextSpan):
    number: int
    paragraphs: list[TextSpan]
    prose: str
    opening: str
    length: int


class LayoutResponse(ResponseBody):
    title_mark: TextSpan | None
    scenes: list[SceneSpan]
    breaks: list[TextSpan]
    comments: list[TextSpan]
    emphasis: list[EmphasisSpan]
    length: int


class WantedPassage(RequestBody):
    scene: int
    paragraph: int
    quote: str


class LocateRequest(EditorText):
    passages: Annotated[list[WantedPassage], Field(max_length=10_000)]


class PasteRequest(EditorText):
    html: str


class PasteResponse(ResponseBody):
    text: str
    notices: list[str]


class NameSpan(TextSpan):
    type: EntityType
    name: str
    scene: int


class KnownFact(ResponseBody):
    """`chapter` is 0 for what holds from the start. The author's own facts have no `quote`."""

    id: str
    text: str
    quote: str
    chapter: int
    scene: int
    paragraph: int
    is_reviewed: bool


class KnownResponse(ResponseBody):
    aliases: list[str]
    role: str
    gist: str
    facts: list[KnownFact]
    has_more: bool


@router.post("/layout")
def get_layout(given: EditorText) -> LayoutResponse:
    """Find the title, scenes, paragraphs, breaks, comments and emphasis of a chapter's text."""
    layout, span = lay_out(given.text), BrowserOffsets(given.text)
    scenes = [
        vars(scene) | span(*scene.span) | {"paragraphs": [span(*each) for each in scene.paragraphs]}
        for scene in layout.scenes
    ]
    return LayoutResponse.model_validate(
        {
            "title_mark": layout.title_mark and span(*layout.title_mark),
            "scenes": scenes,
            "breaks": [span(*each) for each in layout.breaks],
            "comments": [span(*each) for each in layout.comments],
            "emphasis": [span(each.start, each.end) | {"bold": each.is_bold} for each in layout.emphasis()],
            "length": sum(scene.length for scene in layout.scenes),
        }
    )


@router.post("/locate")
def locate_passages(wanted: LocateRequest) -> list[TextSpan | None]:
    """Find each quote in a chapter's text, or the paragraph for an empty one."""
    layout, span = lay_out(wanted.text), BrowserOffsets(wanted.text)
    found = (layout.locate(each.scene, each.paragraph, each.quote) for each in wanted.passages)
    return [TextSpan.model_validate(span(*each)) if each else None for each in found]


@router.post("/paste")
def read_paste(copied: PasteRequest) -> PasteResponse:
    """Turn the HTML and the plain text of a paste into prose."""
    return PasteResponse.model_validate(paste(copied.html, copied.text))


@router.post("/chapters/{number}/names")
def list_names(project: OpenBook, number: ChapterNumber, given: EditorText) -> list[NameSpan]:
    """Find the known names in a chapter's text. Each has the `scene` to ask about it at."""
    span = BrowserOffsets(given.text)
    return [
        NameSpan.model_validate(span(*each.span) | each.entity._asdict() | {"scene": each.scene})
        for each in find_names(project, number, given.text)
    ]


@router.get("/chapters/{number}/known")
def get_known(
    project: OpenBook,
    number: ChapterNumber,
    scene: Annotated[int, Query(ge=0, le=LAST_SCENE)],
    type: EntityType,
    name: Annotated[str, Query(min_length=1, max_length=500)],
) -> KnownResponse:
    """Say in brief what is known of a name by the end of a scene."""
    known = known_so_far(project, Entity(type, name), Position(number, scene))
    facts = [
        KnownFact(
            id=fact.id,
            text=fact.sentence,
            quote=fact.quote,
            chapter=fact.position.chapter,
            scene=fact.position.scene,
            paragraph=fact.paragraph,
            is_reviewed=fact.authority != "pending",
        )
        for fact in known.facts
    ]
    return KnownResponse.model_validate(vars(known) | {"facts": facts})
