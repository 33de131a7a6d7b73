"""What takes the place of a lost file that was only made from the prose, so that the book can go on."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from core.errors import SagaError
from core.manuscript.chapters import Version
from core.project import Project
from core.storage.content import ContentRef
from core.storage.journal_lines import Entry
from core.storage.refs import with_refs
from core.story.chapter import chapter_identifier
from core.story.plan import SceneCard
from core.text.words import length

_READ_AGAIN = "The next `saga write` or `saga plan` has a model read the chapter again"
_EMPTY: dict[str, tuple[Any, str]] = {
    "quality_feedback_ref": ([], "`saga check` finds the same again"),
    "extracted_entities_ref": ([], "The chapter's facts say the same"),
    "threads_ref": ([], "The journal has the chapter's plot threads"),
    "chapter_outlines_ref": ({}, "It was only needed to write the chapter"),
}


@dataclass(frozen=True)
class StandIn:
    """`changes` are for each version that points to it."""

    ref: ContentRef
    consequence: str
    changes: dict[str, Any] = field(default_factory=dict)


def stand_ins(project: Project, versions: list[Entry], lost: list[str], *, trust_canon: bool) -> dict[str, StandIn]:
    """By path, for those lost files that can have one. `versions` are the journal's entries of that kind."""
    users = {ref["path"]: (entry, name) for entry in versions for name, ref in entry["refs"].items()}
    made = {path: _stand_in(project, *users[path], trust_canon=trust_canon) for path in lost if path in users}
    return {path: each for path, each in made.items() if each}


def take_up(project: Project, versions: list[Entry], made: dict[str, StandIn]) -> None:
    """Record each version that points to a lost file anew."""
    refs = {path: each.ref for path, each in made.items()}
    for entry in {(entry["chapter_id"], entry["version"]): entry for entry in versions}.values():
        if own := [made[ref["path"]] for ref in entry["refs"].values() if ref["path"] in made]:
            record = {key: value for key, value in with_refs(entry, refs).items() if key in Version.model_fields}
            changes = {key: value for each in own for key, value in each.changes.items()}
            project.chapters.record(Version(**record | changes))


def _stand_in(project: Project, version: Entry, name: str, *, trust_canon: bool) -> StandIn | None:
    """For the ref called `name` in a version's journal entry. Prose has none: it is never made up."""
    content, chapter_id = project.content, version["chapter_id"]
    place = version["refs"][name]["content_type"], chapter_identifier(chapter_id)
    if name in _EMPTY:
        return StandIn(content.save_json(_EMPTY[name][0], *place), _EMPTY[name][1])
    if name == "embedding_ref":
        return StandIn(content.save_binary(b"", *place), "It is computed again when needed", {"embedding_model": None})
    if name == "summaries_ref":
        return StandIn(content.save_list_of_texts([""], *place), _READ_AGAIN, {"stale": True})
    if name == "extracted_relationships_ref":
        current = project.chapters.accepted().get(chapter_id) if trust_canon else None
        if current and current.refs[name] == version["refs"][name]:
            facts = [graded.proposal.model_dump() for graded in project.canon.proposals(chapter_id=chapter_id)]
            return StandIn(content.save_json(facts, *place), "The same facts were taken from the canon")
        return StandIn(content.save_json([], *place), _READ_AGAIN, {"stale": True})
    if name == "chapter_plan_ref":
        with suppress(SagaError, OSError):
            scenes = enumerate(content.load_list_of_texts(version["refs"]["scene_drafts_ref"]), 1)
            cards = [SceneCard(id=f"{chapter_id}.{n}", target_length=length(text)).model_dump() for n, text in scenes]
            return StandIn(content.save_json(cards, *place), "Its scenes have blank cards, with no viewpoint or time")
    return None
