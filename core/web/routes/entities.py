"""Routes for the people, places and things of the book, and the facts about each."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from core.operations import canon, edit_entity, edit_facts, entities
from core.operations.rename import rename
from core.progress import Progress
from core.project import Project
from core.story.facts import Authority, Entity
from core.story.lore import LoreEntry
from core.story.position import END, LAST_CHAPTER, Position
from core.story.relations import EntityType
from core.web.routes.dependencies import OpenBook
from core.web.schemas import FactWording, Id, RequestBody, ResponseBody

router = APIRouter(prefix="/entities", tags=["entities"])

AsOf = Annotated[int | None, Query(ge=0, le=LAST_CHAPTER, description="As at this chapter's end.")]
FromChapter = Annotated[int, Field(ge=0, le=LAST_CHAPTER, description="From this chapter's opening; 0 for always.")]


class EntityName(RequestBody):
    name: str
    type: EntityType


class TypeChangeRequest(EntityName):
    new_type: EntityType


class MergeRequest(RequestBody):
    alias: EntityName
    kept: EntityName
    chapter: FromChapter = 0
    new_names: dict[str, EntityType] = {}


class SplitRequest(EntityName):
    alias: str


class SheetRequest(RequestBody):
    name: str


class NewFactRequest(FactWording):
    chapter: FromChapter = 0


class FactChangeRequest(FactWording):
    id: Id


class FactRequest(RequestBody):
    id: Id


class RenameRequest(RequestBody):
    """Without `apply`, it is a preview. `include` has the locations of the unclear mentions to change too."""

    old: str
    new: str
    include: list[str] = []
    apply: bool = False


class EntityFact(ResponseBody):
    id: str
    text: str
    entity_type: EntityType
    entity_name: str
    relation_type: str
    target_entity: str | None
    value: str | None
    authority: Authority
    confirmed: bool
    flashback: bool
    chapter: int
    scene: int
    paragraph: int | None
    evidence_quote: str
    source: str = ""


class EntityResponse(ResponseBody):
    name: str
    type: EntityType
    guessed: bool
    met: bool
    first_chapter: int | None
    aliases: list[entities.OtherName]
    maybe: list[entities.OtherName]
    sheets: list[str]
    lore: list[LoreEntry]
    facts: list[EntityFact]
    appearances: list[entities.EntityQuote]


class RenamedMention(ResponseBody):
    location: str
    old: str
    new: str
    before: str
    after: str


class RenamedForm(ResponseBody):
    old: str
    new: str
    count: int


class RenameResponse(ResponseBody):
    old: str
    new: str
    forms: list[RenamedForm]
    chapters: int
    changes: list[RenamedMention]
    unclear: list[RenamedMention]
    story: list[str]
    lore: list[str]
    facts: int
    locked: list[int]
    locked_fields: list[str]
    other_names: list[str]
    applied: bool


@router.get("")
def list_entities(project: OpenBook, chapter: AsOf = None) -> list[entities.EntitySummary]:
    """List all people, places and things, or those met by a chapter's end."""
    return entities.list_entities(project, _end_of(project, chapter))


@router.get("/one")
def get_entity(
    project: OpenBook, name: str, type: EntityType | None = None, chapter: AsOf = None
) -> EntityResponse | None:
    """Get the entity that has this name or alias, or null."""
    found = entities.open_entity(project, name, type, _end_of(project, chapter))
    return EntityResponse(**asdict(found)) if found else None


@router.post("", status_code=201)
def add_entity(project: OpenBook, request: EntityName) -> EntityName:
    """Add a person, place or thing."""
    return EntityName(**edit_entity.add_entity(project, request.name, request.type)._asdict())


@router.post("/retype", status_code=204)
def change_entity_type(project: OpenBook, request: TypeChangeRequest) -> None:
    """Change an entity's type, or confirm it."""
    edit_entity.change_type(project, request.name, request.new_type, request.type)


@router.post("/confirm", status_code=204)
def confirm_guesses(project: OpenBook) -> None:
    """Confirm that all who were guessed to be people are."""
    edit_entity.confirm_guesses(project)


@router.post("/search")
def search_prose(project: OpenBook, request: EntityName) -> int:
    """Look through the prose for an entity's names, and say how many more scenes have one."""
    return edit_entity.search_prose(project, request.name, request.type)


@router.post("/delete", status_code=204)
def delete_entity(project: OpenBook, request: EntityName) -> None:
    """Delete an entity with its facts, sheets and lore."""
    edit_entity.delete_entity(project, request.name, request.type)


@router.post("/merge", status_code=204)
def merge_entities(project: OpenBook, request: MergeRequest) -> None:
    """Make one entity, or a new name, an alias of another."""
    alias, kept = (Entity(each.type, each.name) for each in (request.alias, request.kept))
    edit_entity.merge_entities(project, alias, kept, Position(request.chapter, 1), request.new_names)


@router.post("/split", status_code=204)
def split_entity(project: OpenBook, request: SplitRequest) -> None:
    """Part an alias from an entity."""
    edit_entity.split(project, request.alias, request.name, request.type)


@router.post("/rename")
def rename_entity(project: OpenBook, request: RenameRequest) -> RenameResponse:
    """Preview or make a rename across the prose, story files, lore and canon."""
    old, new = request.old, request.new
    return RenameResponse(**rename(project, Progress(), old, new, include=request.include, apply=request.apply))


@router.post("/sheet", status_code=204)
def add_sheet(project: OpenBook, request: SheetRequest) -> None:
    """Give a person a blank sheet."""
    edit_entity.add_sheet(project, request.name)


@router.post("/sheet/remove", status_code=204)
def remove_sheet(project: OpenBook, request: SheetRequest) -> None:
    """Remove a sheet, and keep the person."""
    edit_entity.remove_sheet(project, request.name)


@router.post("/facts", status_code=204)
def add_fact(project: OpenBook, fact: NewFactRequest) -> None:
    """State a fact."""
    since = Position(fact.chapter, 1)
    edit_facts.add(project, fact.subject, fact.relation, fact.object, since, new_names=fact.new_names or {})


@router.post("/facts/correct", status_code=204)
def correct_fact(project: OpenBook, fact: FactChangeRequest) -> None:
    """Put this wording in a fact's place."""
    edit_facts.replace_fact(project, fact.id, fact.subject, fact.relation, fact.object, fact.new_names or {})


@router.post("/facts/approve", status_code=204)
def approve_fact(project: OpenBook, fact: FactRequest) -> None:
    """Approve a fact or a guessed alias."""
    edit_facts.confirm(project, fact.id)


@router.post("/facts/remove", status_code=204)
def remove_fact(project: OpenBook, fact: FactRequest) -> None:
    """Remove a fact, wherever it is retold."""
    edit_facts.retract(project, fact.id, everywhere=True)


def _end_of(project: Project, chapter: int | None) -> Position:
    return canon.position(project, None if chapter is None else str(chapter)) or END
