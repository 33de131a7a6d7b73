"""Routes for the lorebook. They are the author's, so they show secrets."""

from typing import Annotated

from fastapi import APIRouter, Path
from pydantic import Field

from core.operations import lore
from core.story.lore import DEFAULT_PRIORITY, LoreEntry
from core.story.relations import EntityType
from core.web.routes.dependencies import OpenBook, UploadedFile
from core.web.schemas import Id, Number, RequestBody, ResponseBody

router = APIRouter(prefix="/lorebook", tags=["lorebook"])

EntryId = Annotated[str, Path(description="An entry's id, or a title that only one has.")]


class LoreKeywords(RequestBody):
    keywords: list[str] = []
    and_keywords: list[str] = []
    any_keywords: list[str] = []
    not_keywords: list[str] = []


class LoreEditRequest(RequestBody):
    """Changes to an entry. What is left out stays as it is."""

    title: str = ""
    type: EntityType = "Concept"
    aliases: list[str] = []
    content_md: str = ""
    secrets_md: str = ""
    triggers: LoreKeywords = LoreKeywords()
    priority: Annotated[int, Field(ge=1, le=10)] = DEFAULT_PRIORITY
    locked: bool = False
    from_chapter: Number | None = None
    enabled: bool = True


class NewLoreRequest(LoreEditRequest):
    """A new entry. Without an `id`, SAGA makes one."""

    id: Id | None = None
    title: str = Field()


class LoreTestRequest(RequestBody):
    """A text to test the entries' triggers on, as if it were in `chapter`."""

    text: str
    chapter: Number | None = None


class LeftOutEntry(ResponseBody):
    title: str
    reason: str


class LoreTestResponse(ResponseBody):
    entries: list[LoreEntry]
    left_out: list[LeftOutEntry]


class ImportNote(ResponseBody):
    note: str
    entries: list[str]


class ImportedLore(ResponseBody):
    """What an import did. Entries are listed by title. In those that are `kept`, the author's edits stay."""

    format: str
    added: list[str]
    updated: list[str]
    unchanged: list[str]
    kept: list[str]
    notes: list[ImportNote]


@router.get("/entries")
def list_entries(project: OpenBook) -> list[LoreEntry]:
    """List all entries."""
    return lore.entries(project)


@router.post("/entries", status_code=201)
def add_entry(project: OpenBook, entry: NewLoreRequest) -> LoreEntry:
    """Add an entry."""
    return lore.add(project, entry.model_dump(exclude_none=True))


@router.get("/entries/{id:path}")
def get_entry(project: OpenBook, id: EntryId) -> LoreEntry:
    """Get one entry."""
    return lore.entries(project, id)[0]


@router.patch("/entries/{id:path}")
def edit_entry(project: OpenBook, id: EntryId, changes: LoreEditRequest) -> LoreEntry:
    """Change the fields that are given."""
    return lore.edit(project, id, changes.model_dump(exclude_unset=True))[0]


@router.delete("/entries/{id:path}")
def remove_entry(project: OpenBook, id: EntryId) -> LoreEntry:
    """Remove an entry, and return it."""
    return lore.remove(project, id)


@router.post("/triggered")
def list_triggered(project: OpenBook, request: LoreTestRequest) -> LoreTestResponse:
    """List the entries that a scene with this text would be given, and why others are left out."""
    entries, left_out = lore.called_up(project, request.text, request.chapter)
    return LoreTestResponse(
        entries=entries, left_out=[LeftOutEntry(title=title, reason=reason) for title, reason in left_out]
    )


@router.post("/import")
def import_lorebook(
    project: OpenBook, file: UploadedFile, character: bool = False, replace_edits: bool = False
) -> ImportedLore:
    """Import a lorebook: SAGA's, SillyTavern's, NovelAI's or a character card.

    With `character`, a card's character becomes an entry too. With `replace_edits`, the file's wording replaces what
    the author has edited.
    """
    report = lore.import_file(project, file, with_character=character, replace_edits=replace_edits)
    return ImportedLore.model_validate(report)
