"""Replaces lost files that were derived from the prose, such as summaries and facts, so that the book can go on."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from core.book.chapters import Version
from core.errors import ContentIntegrityError, MissingContentError, SagaError
from core.project import Project
from core.storage.content import ContentRef
from core.storage.journal_lines import Entry
from core.story.chapter import chapter_identifier
from core.story.plan import SceneCard
from core.sync.commit import book_change, commit_chapter
from core.text.words import length

_READ_AGAIN = "A model reads the chapter again when it next writes or plans"
_EMPTY: dict[str, tuple[Any, str]] = {
    "summaries": ([""], _READ_AGAIN),
    "quality_feedback": ([], "The checks find the same problems again"),
    "extracted_entities": ([], "The chapter's facts name the same entities"),
    "displaced_facts": ([], "A model reads the edit again"),
    "threads": ([], "The journal has the chapter's plot threads"),
    "chapter_outlines": ({}, "It was only needed to write the chapter"),
}


@dataclass(frozen=True)
class Placeholder:
    """A file that replaces a lost one.

    `consequence` tells the author what follows. `changes` are for the fields of each version that points to it.
    """

    ref: ContentRef
    consequence: str
    changes: dict[str, Any] = field(default_factory=dict)


def make_placeholders(
    project: Project, entries: list[Entry], lost: list[str], *, trust_canon: bool
) -> dict[str, Placeholder]:
    """Save a placeholder for each lost file that can have one, and return them by path. Prose is never made up."""
    users = {ref["path"]: (entry, ref) for entry in _of_kind(entries, "version") for ref in entry["refs"].values()}
    made = {path: _make_placeholder(project, *users[path], trust_canon=trust_canon) for path in lost if path in users}
    return {path: each for path, each in made.items() if each}


def apply_placeholders(project: Project, entries: list[Entry], made: dict[str, Placeholder]) -> None:
    """Record again, with its placeholders, each version that points to a lost file.

    A version whose summary is lost is left without one, so that a model reads it again.
    """
    current = {entry["chapter_id"]: entry["draft"]["path"] for entry in _of_kind(entries, "accepted")}
    in_outline = {slot.id for slot in project.chapters.slots()}
    for draft, entry in {entry["refs"]["draft_ref"]["path"]: entry for entry in _of_kind(entries, "version")}.items():
        if not (own := {name: made[ref["path"]] for name, ref in entry["refs"].items() if ref["path"] in made}):
            continue
        refs = entry["refs"] | {name: each.ref for name, each in own.items()}
        if own.keys() & {"summaries_ref", "former_summary_ref"}:
            refs = {name: ref for name, ref in refs.items() if not name.startswith(("summaries_", "former_"))}
        changes = {key: value for each in own.values() for key, value in each.changes.items()}
        version = Version(
            **{key: entry[key] for key in Version.model_fields if key in entry} | changes | {"refs": refs}
        )
        project.chapters.record(version)
        if version.chapter_id in in_outline and current.get(version.chapter_id) == draft:
            # It fails if its prose is lost too, which is reported.
            with suppress(ContentIntegrityError, MissingContentError), book_change(project, publish=False):
                commit_chapter(project, version, owes_sweep=False, fact_successors={}, ends_attempt=False)


def _of_kind(entries: list[Entry], kind: str) -> list[Entry]:
    return [entry for entry in entries if entry["kind"] == kind]


def _make_placeholder(project: Project, version: Entry, lost: ContentRef, *, trust_canon: bool) -> Placeholder | None:
    content, chapter_id, kind = project.content, version["chapter_id"], lost["content_type"]
    place = kind, chapter_identifier(chapter_id)
    if kind in _EMPTY:
        return Placeholder(content.save_json(_EMPTY[kind][0], *place), _EMPTY[kind][1])
    if kind == "embedding":
        return Placeholder(
            content.save_binary(b"", *place), "It is computed again when needed", {"embedding_model": None}
        )
    if kind == "extracted_relationships":
        if trust_canon and _is_current(project, chapter_id, lost):
            facts = [graded.proposal.model_dump() for graded in project.canon.proposals(chapter_id=chapter_id)]
            return Placeholder(content.save_json(facts, *place), "The same facts were taken from the canon")
        return Placeholder(content.save_json([], *place), _READ_AGAIN, {"by_rules": True})
    if kind == "chapter_plan":
        with suppress(SagaError, OSError):
            scenes = enumerate(content.load_list_of_texts(version["refs"]["scene_drafts_ref"]), 1)
            cards = [SceneCard(id=f"{chapter_id}.{n}", target_length=length(text)).model_dump() for n, text in scenes]
            return Placeholder(
                content.save_json(cards, *place), "Its scenes have blank cards, with no viewpoint or time"
            )
    return None


def _is_current(project: Project, chapter_id: int, ref: ContentRef) -> bool:
    slot = next((slot for slot in project.chapters.slots() if slot.id == chapter_id and slot.version), None)
    return slot is not None and ref in project.chapters.version(slot).refs.values()
