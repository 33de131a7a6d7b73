"""Read and export the canon as it stood at any point of the story."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from core.book.chapters import ChapterSlot
from core.errors import InputError
from core.operations.entity_index import (
    guessed_entities,
)
from core.operations.export_path import write_export
from core.project import Project
from core.story.facts import Fact
from core.story.position import END, LAST_SCENE, Position, require_scene
from core.story.relations import ALSO_CALLED, NAMING

_GUESSED = {"guessed": True}


def position(project: Project, given: str | None, *, scene: int = LAST_SCENE) -> Position | None:
    """Parse `CH:SCENE`, or `CH` with that `scene`, and check that the book has it.

    A chapter or scene 0 is the moment before the first.
    """
    if given is None:
        return None
    at = Position.parse(given, scene)
    if at.chapter:
        slot = project.chapters.by_number(at.chapter)
        if ":" in given and at.scene:
            require_scene(slot.number, at.scene, _scene_count(project, slot))
    return at


def entities(project: Project, at: Position = END) -> list[dict[str, Any]]:
    """List the entities met by a position, with their aliases. One that only rules took for a person is `guessed`."""
    listed = project.canon.graph().get_entities(at)
    guessed = guessed_entities(project, listed)
    return [
        {"name": entity.name, "type": entity.type, "aliases": aliases} | (_GUESSED if entity in guessed else {})
        for entity, aliases in listed.items()
    ]


def facts(project: Project, at: Position = END) -> list[dict[str, Any]]:
    """List the facts that hold at a position."""
    return describe_all(project, project.canon.graph().get_facts(at))


def rebuild(project: Project) -> dict[str, Any]:
    """Build the graph again from the stored facts and decisions."""
    graph = project.canon.graph(rebuild=True)
    counts = {"entities": len(graph.get_entities(END)), "facts": len(graph.get_facts(END))}
    return {"backend": project.settings.canon.backend, **counts}


def export(project: Project, form: str, at: Position = END) -> bytes:
    """Serialise the graph as JSON or GraphML."""
    from core.knowledge.graph_export import as_graphml, as_json

    writers = {"json": as_json, "graphml": as_graphml}
    if form.lower() not in writers:
        raise InputError(f"The canon cannot be exported as {form!r}. Use a file that ends in .graphml or .json.")
    return writers[form.lower()](project.canon.graph(), at)


def export_to(project: Project, path: Path, form: str | None, at: Position = END, *, force: bool = False) -> None:
    """Write the graph to a file, in the form that is given or else that its name says."""
    write_export(project, path, export(project, form or path.suffix.lstrip("."), at), force=force)


def describe(fact: Fact) -> dict[str, Any]:
    """Give a fact in the form of `--json`."""
    return {
        "id": fact.id,
        "entity_type": fact.subject.type,
        "entity_name": fact.subject.name,
        "relation_type": fact.relation,
        "target_entity": fact.target.name if fact.target else None,
        "value": fact.value,
        "text": fact.sentence,
        "authority": fact.authority,
        "chapter": fact.position.chapter,
        "scene": fact.position.scene,
        "paragraph": None if fact.authority == "author" else fact.paragraph,
        "evidence_quote": fact.quote,
        "flashback": fact.flashback,
        "story_time": fact.story_time,
        "told": fact.told,
        "told_by": fact.told_by,
        "confirmed": fact.confirmed,
    }


def describe_all(project: Project, listed: Sequence[Fact]) -> list[dict[str, Any]]:
    """Describe facts, with the `source` of one from an earlier book, and with each that is only `guessed` marked."""
    notes: dict[str, dict[str, Any]] = {
        each.id: {"source": each.source, "paragraph": None} for each in project.decisions.statements() if each.source
    }
    if any(fact.relation in NAMING for fact in listed) and (guesses := project.canon.guesses()):
        people = guessed_entities(project, project.canon.graph().get_entities(END))
        guessed = (f for f in listed if f.id in guesses and (f.relation == ALSO_CALLED or f.subject in people))
        notes |= {fact.id: _GUESSED | {"confirmed": False} for fact in guessed}
    return [describe(fact) | notes.get(fact.id, {}) for fact in listed]


def _scene_count(project: Project, slot: ChapterSlot) -> int:
    if slot.version:
        return len(project.chapters.read_current(slot).scenes)
    return len(project.story.load().chapters[slot.number - 1].scene_lengths)
