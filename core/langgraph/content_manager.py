"""The content store, and readers for the refs in a workflow state.

Each reader gives None or an empty value if the state has no such ref. It raises FileNotFoundError if the file is
missing, and ContentIntegrityError if its bytes have changed.
"""

import re
from collections.abc import Mapping
from contextlib import closing
from typing import Any

from core.book.chapters import refs_before
from core.errors import ContentIntegrityError, VersionConflictError
from core.storage.content import ContentManager, ContentRef
from core.storage.database import DATABASE, Database

__all__ = [
    "ContentIntegrityError",
    "ContentManager",
    "ContentRef",
    "VersionConflictError",
    "get_act_outlines",
    "get_chapter_outlines",
    "get_chapter_plan",
    "get_character_sheets",
    "get_draft_text",
    "get_extracted_entities",
    "get_extracted_relationships",
    "get_global_outline",
    "get_hybrid_context",
    "get_previous_summaries",
    "get_scene_drafts",
]

State = Mapping[str, Any]


def get_draft_text(state: State, manager: ContentManager) -> str | None:
    return manager.load_text(ref) if (ref := state.get("draft_ref")) else None


def get_hybrid_context(state: State, manager: ContentManager) -> str | None:
    return manager.load_text(ref) if (ref := state.get("hybrid_context_ref")) else None


def get_scene_drafts(state: State, manager: ContentManager) -> list[str]:
    return manager.load_list_of_texts(ref) if (ref := state.get("scene_drafts_ref")) else []


def get_character_sheets(state: State, manager: ContentManager) -> Any:
    """A list of sheets."""
    return _json(state, manager, "character_sheets_ref")


def get_global_outline(state: State, manager: ContentManager) -> Any:
    """A list of acts."""
    return _json(state, manager, "global_outline_ref")


def get_act_outlines(state: State, manager: ContentManager) -> Any:
    """A list of chapters, each with its act and synopsis."""
    return _json(state, manager, "act_outlines_ref")


def get_chapter_plan(state: State, manager: ContentManager) -> Any:
    """A list of scene cards."""
    return _json(state, manager, "chapter_plan_ref")


def get_extracted_entities(state: State, manager: ContentManager) -> Any:
    """A list of the entities that the draft names."""
    return _json(state, manager, "extracted_entities_ref")


def get_extracted_relationships(state: State, manager: ContentManager) -> Any:
    """A list of proposals."""
    return _json(state, manager, "extracted_relationships_ref")


def get_previous_summaries(state: State, manager: ContentManager) -> list[str]:
    """The summary that the state points to, after those of the book's earlier chapters."""
    return [text for ref in _with_earlier(state, manager, "summaries_ref") for text in manager.load_list_of_texts(ref)]


def get_chapter_outlines(state: State, manager: ContentManager) -> Any:
    """The outline that the state points to and those of earlier chapters, by identifier."""
    outlines = [manager.load_json(ref) for ref in _with_earlier(state, manager, "chapter_outlines_ref")]
    return outlines[0] if len(outlines) == 1 else {key: value for part in outlines for key, value in part.items()}


def _json(state: State, manager: ContentManager, name: str) -> Any:
    return manager.load_json(ref) if (ref := state.get(name)) else []


def _with_earlier(state: State, manager: ContentManager, name: str) -> list[ContentRef]:
    """Nothing cumulative is stored, so earlier chapters come from the book's index, if the store is part of a book."""
    if not (ref := state.get(name)):
        return []
    chapter = re.search(r"/chapter_(\d+)_v\d+(?:\.[0-9a-f]{12})?\.json$", ref["path"])
    if not chapter or not (manager.project_dir / DATABASE).is_file():
        return [ref]
    with closing(Database(manager.project_dir / DATABASE)) as database:
        return [*refs_before(database, name, int(chapter[1])).values(), ref]
