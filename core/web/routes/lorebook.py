"""The lorebook. These routes are the author's, so they show secrets."""

from typing import Annotated

from fastapi import APIRouter, Path
from pydantic import Field

from core.operations import lore
from core.story.lore import DEFAULT_PRIORITY, LoreEntry
from core.story.relations import EntityType
from core.web.routes.given import Book, Upload
from core.web.shapes import Asked, Id, Number, Shown

router = APIRouter(prefix="/lorebook", tags=["lorebook"])

EntryId = Annotated[str, Path(description="An entry's id, or a title that only one has.")]


class Keywords(Asked):
    keywords: list[str] = []
    and_keywords: list[str] = []
    any_keywords: list[str] = []
    not_keywords: list[str] = []


class EntryChanges(Asked):
    """What is left out stays as it is."""

    title: str = ""
    type: EntityType = "Concept"
    aliases: list[str] = []
    content_md: str = ""
    secrets_md: str = ""
    triggers: Keywords = Keywords()
    priority: Annotated[int, Field(ge=1, le=10)] = DEFAULT_PRIORITY
    locked: bool = False
    from_chapter: Number | None = None
    enabled: bool = True


class NewEntry(EntryChanges):
    """Without an `id`, SAGA makes one."""

    id: Id | None = None
    title: str = Field()


class Passage(Asked):
    text: str
    chapter: Number | None = None


class LeftOut(Shown):
    title: str
    reason: str


class Triggered(Shown):
    entries: list[LoreEntry]
    left_out: list[LeftOut]


class ImportNote(Shown):
    note: str
    entries: list[str]


class ImportedLore(Shown):
    """Entries are listed by title."""

    format: str
    added: list[str]
    updated: list[str]
    unchanged: list[str]
    notes: list[ImportNote]


@router.get("/entries")
def list_entries(project: Book) -> list[LoreEntry]:
    return lore.entries(project)


@router.post("/entries", status_code=201)
def add_entry(project: Book, entry: NewEntry) -> LoreEntry:
    return lore.add(project, entry.model_dump(exclude_none=True))


@router.get("/entries/{id:path}")
def get_entry(project: Book, id: EntryId) -> LoreEntry:
    return lore.entries(project, id)[0]


@router.patch("/entries/{id:path}")
def edit_entry(project: Book, id: EntryId, changes: EntryChanges) -> LoreEntry:
    return lore.edit(project, id, changes.model_dump(exclude_unset=True))[0]


@router.delete("/entries/{id:path}")
def remove_entry(project: Book, id: EntryId) -> LoreEntry:
    return lore.remove(project, id)


@router.post("/triggered")
def list_triggered(project: Book, passage: Passage) -> Triggered:
    """What a scene with this text would be told, and what not and why."""
    entries, left_out = lore.called_up(project, passage.text, passage.chapter)
    return Triggered(entries=entries, left_out=[LeftOut(title=title, reason=reason) for title, reason in left_out])


@router.post("/import")
def import_lorebook(project: Book, file: Upload, character: bool = False) -> ImportedLore:
    """SAGA's own format, SillyTavern's, a character card or NovelAI's. `character` takes a card's character too."""
    return ImportedLore.model_validate(lore.import_file(project, file, with_character=character))
