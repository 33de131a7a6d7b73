"""Read the canon as it stood at any point of the story, and correct it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

from core.advice import advice
from core.book.chapters import ChapterSlot
from core.errors import InputError
from core.knowledge.fact_store import BEFORE_THE_STORY
from core.knowledge.values import normalise_value
from core.operations.export_path import write_export
from core.operations.review import Filter, queue, relation_named
from core.project import Project
from core.story.base import fingerprint
from core.story.chapter import Scene
from core.story.facts import Entity, Fact, Statement
from core.story.lore import lore_type
from core.story.position import END, LAST_SCENE, START, Position
from core.story.relations import ALSO_CALLED, ENTITY_TYPES, RELATIONS, EntityType
from core.sync.stored_comments import hide_stored_comments
from core.text.paragraphs import one_line
from core.text.printable import printable

_LONGEST = 200


def position(project: Project, given: str | None, *, scene: int = LAST_SCENE) -> Position | None:
    """Parse `CH:SCENE`, or `CH` with that `scene`, and check that the book has it.

    A chapter or scene 0 is the moment before the first.
    """
    if given is None:
        return None
    at = Position.parse(given, scene)
    if at.chapter:
        slot = project.chapters.by_number(at.chapter)
        if ":" in given and at.scene > (scenes := _scene_count(project, slot)):
            raise InputError(f"Chapter {slot.number} has no scene {at.scene}. It has scenes 1 to {scenes}.")
    return at


def entities(project: Project, at: Position = END) -> list[dict[str, Any]]:
    """List the entities known at a position, with their aliases."""
    hide_stored_comments(project)
    listed = project.canon.graph().get_entities(at)
    return [{"name": entity.name, "type": entity.type, "aliases": aliases} for entity, aliases in listed.items()]


def facts(project: Project, at: Position = END) -> list[dict[str, Any]]:
    """List the facts that hold at a position. One from an earlier book has its `source`."""
    hide_stored_comments(project)
    sources = {
        each.id: {"source": each.source, "paragraph": None} for each in project.decisions.statements() if each.source
    }
    return [describe(fact) | sources.get(fact.id, {}) for fact in project.canon.graph().get_facts(at)]


def add(
    project: Project,
    subject: str,
    relation: str,
    other: str,
    since: Position | None = None,
    kind: str | None = None,
    *,
    instead_of: str | None = None,
) -> dict[str, Any]:
    """State a fact that holds from the opening of the scene `since`, or else from where the story now stands.

    With a free relation, `other` is an entity if the canon knows one of that name, and otherwise a value.
    `kind` is the subject's type, should it be new and not of the relation's usual type. `instead_of` is a proposal
    of that scene, to reject. The fact is then told there: it holds from the scene's end, or is past in a flashback.
    """
    if not (rule := RELATIONS.get(relation := relation_named(relation))):
        first = _entity(project, subject, (_entity_type(kind),) if kind else ENTITY_TYPES)
        known = project.canon.graph().get_names(_name(other), END).resolve(_name(other))
        return _state(project, first, relation, known, None if known else _name(other), since, instead_of)
    first = _entity(project, subject, (_entity_type(kind),) if kind else rule.subjects)
    if first.type not in rule.subjects:
        raise InputError(f"The subject of {rule.name} is {_one_of(rule.subjects)}, and not {_one_of([first.type])}.")
    if rule.targets:
        target = _entity(project, other, (first.type,) if rule.name == ALSO_CALLED else rule.targets)
        if target == first:
            raise InputError(f"{subject} and {other} are the same entity. Name two different ones.")
        return _state(project, first, rule.name, target, None, since, instead_of)
    if not (value := normalise_value(rule.name, _name(other))):
        raise InputError(
            f"{other!r} is not a value of {rule.name}."
            + advice(
                " docs/internals/extraction.md lists what each relation takes.",
                " Word it another way, or choose another relation.",
            )
        )
    return _state(project, first, rule.name, None, value, since, instead_of)


def correct(project: Project, proposal_id: str, subject: str, relation: str, other: str) -> list[str]:
    """State the author's wording where the proposal was told, and reject it. Returns the ids that `undo` takes."""
    (proposal,) = queue(project, Filter([proposal_id]))
    at = Position(proposal["chapter"], proposal["scene"])
    return [add(project, subject, relation, other, at, instead_of=proposal["id"])["id"], proposal["id"]]


def retract(project: Project, fact_id: str) -> dict[str, Any]:
    """Withdraw a fact.

    Whatever the fact had ended holds again. `restated` has the ids of facts that say the same elsewhere.
    """
    fact = project.canon.fact(fact_id)
    if fact is None:
        raise InputError(
            f"No fact that can be retracted has the id {fact_id}. "
            + advice(
                "`saga canon facts` lists them. What comes from the cast is changed in story/characters.yaml.",
                "What comes from a sheet is changed on that sheet.",
            )
        )
    project.decisions.decide({fact_id: "rejected"})
    others = project.canon.graph().get_history([fact.subject], [fact.relation], END)
    return describe(fact) | {"restated": [other.id for other in others if other.gist == fact.gist]}


def merge(project: Project, alias: str, name: str, since: Position | None = None) -> dict[str, Any]:
    """Make `alias` another name for `name`. No scene before `since` is told so."""
    kept = _entity(project, name, ENTITY_TYPES, must_exist=True)
    other = _entity(project, alias, (kept.type,))
    if other == kept:
        raise InputError(f"{alias} already stands for {kept.name}, so there is nothing to merge.")
    return _state(project, kept, ALSO_CALLED, other, None, since)


def split(project: Project, name: str, other: str | None = None) -> list[dict[str, Any]]:
    """Part a name from all that it is merged with, or from `other` alone. Each keeps the facts told under it."""
    named = {_entity(project, each, ENTITY_TYPES, must_exist=True) for each in (name, other) if each}
    merges = project.canon.graph().get_history(named, [ALSO_CALLED], END)
    links = [fact for fact in merges if named <= {fact.subject, fact.target}]
    if not links:
        raise InputError(
            f"{name} is not merged directly with {other or 'anything'}." + advice(" `saga canon facts` lists merges.")
        )
    if any(project.canon.fact(fact.id) is None for fact in links):
        raise InputError(
            f"{name} has an alias " + advice("in story/characters.yaml. Take", "on a sheet. Take") + " it out there."
        )
    project.decisions.decide({fact.id: "rejected" for fact in links})
    return [describe(fact) for fact in links]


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
    hide_stored_comments(project)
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


def _state(
    project: Project,
    subject: Entity,
    relation: str,
    target: Entity | None,
    value: str | None,
    since: Position | None,
    instead_of: str | None = None,
) -> dict[str, Any]:
    chapter_id, at = _anchor(project, since)
    told = since if instead_of else None
    at = told or at
    statement = Statement(
        id=fingerprint("author", chapter_id, at.scene, subject.id, relation, target.id if target else value),
        entity_type=subject.type,
        entity_name=subject.name,
        relation_type=relation,
        target_type=target.type if target else None,
        target_entity=target.name if target else None,
        value=value,
        chapter_id=chapter_id,
        scene=at.scene,
        flashback=bool(told and _is_flashback(project, told)),
    )
    project.decisions.decide({instead_of: "rejected"} if instead_of else {}, [statement])
    return describe(statement.as_fact(at.chapter, "author"))


def _anchor(project: Project, since: Position | None) -> tuple[int, Position]:
    """Return the chapter's id, and the end of the scene after which a fact holds."""
    if since is None:
        last = next(project.chapters.backwards_from(len(project.chapters.slots()) + 1), None)
        return (last.id, Position(last.number, len(last.scenes))) if last else (BEFORE_THE_STORY, START)
    if since.chapter == 0:
        return BEFORE_THE_STORY, START
    return project.chapters.by_number(since.chapter).id, Position(since.chapter, max(0, since.scene - 1))


def _scene_count(project: Project, slot: ChapterSlot) -> int:
    if slot.version:
        return len(_scenes(project, slot))
    return len(project.story.load().chapters[slot.number - 1].scene_lengths)


def _is_flashback(project: Project, at: Position) -> bool:
    return _scenes(project, project.chapters.by_number(at.chapter))[at.scene - 1].flashback


def _scenes(project: Project, slot: ChapterSlot) -> Sequence[Scene]:
    return project.chapters.read(project.chapters.version(slot), slot.number).scenes


def _entity(project: Project, given: str, types: tuple[EntityType, ...], *, must_exist: bool = False) -> Entity:
    """Find a known entity of one of these types, or else make a new one of the first."""
    name = _name(given)
    names = project.canon.graph().get_names(name, END)
    exact = [entity for entity in sorted(names.identities) if entity.name == name and entity.type in types]
    known = exact[0] if exact else names.resolve(name)
    if known and known.type not in types:
        raise InputError(f"{known.name} is {_one_of([known.type])}, where {_one_of(types)} is needed.")
    if known:
        return known
    if rivals := [
        entity.name for entity in sorted(names.identities) if name.casefold() in entity.name.casefold().split()
    ]:
        raise InputError(f"{name} could be {' or '.join(rivals[:5])}. Give the whole name.")
    if must_exist:
        raise InputError(
            f"The canon has nothing called {name}. "
            + advice("`saga canon entities` lists what it has.", "Cast & world lists what it has.")
        )
    return Entity(types[0], name)


def _one_of(types: Sequence[EntityType]) -> str:
    return f"{'an' if types[0][0] in 'AEIOU' else 'a'} {' or '.join(types)}"


def _name(given: str) -> str:
    name = one_line(printable(given))
    if not any(character.isalnum() for character in name) or len(name) > _LONGEST:
        raise InputError(f"A name or value needs a letter or digit, and has at most {_LONGEST} characters.")
    return name


def _entity_type(kind: str) -> EntityType:
    if not (known := lore_type(kind)):
        raise InputError(f"{kind!r} is not a type of entity. Use one of {', '.join(ENTITY_TYPES)}.")
    return cast(EntityType, known)
