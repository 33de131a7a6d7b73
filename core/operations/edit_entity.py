"""Add, retype, merge, split and delete people, places and things. Each is one change to undo, and leaves the prose."""

import secrets
from collections.abc import Callable, Collection, Sequence
from typing import Any

from pydantic import ValidationError

from core.errors import InputError
from core.knowledge.entity_decisions import entity_decision
from core.knowledge.fact_store import BEFORE_THE_STORY
from core.knowledge.fact_validity import canonical_entities
from core.operations.canon import describe
from core.operations.edit_facts import known_entity, state_fact
from core.operations.entity_index import (
    EntityIndex,
    IndexedEntity,
    NewNameError,
    NewNames,
    clean_name,
    guessed_entities,
    one_of,
)
from core.operations.undo import undoable
from core.progress import Progress
from core.project import Project
from core.story.base import fingerprint
from core.story.facts import Entity, Fact, Statement
from core.story.lore import LoreEntry, entry_id
from core.story.plan import Character
from core.story.position import END, Position
from core.story.relations import ALSO_CALLED, APPEARS_IN, ENTITY_TYPES, THE_CAST, EntityType
from core.sync.commit import book_change
from core.sync.edits import apply_edits
from core.text.paragraphs import join_paragraphs
from core.text.plural import counted


def add_entity(project: Project, given: str, kind: EntityType) -> Entity:
    """List something that the canon does not have yet, with the scenes that name it. A person gets a blank sheet."""
    entity = Entity(kind, clean_name(given))
    with undoable(project, f"Added {entity.name}"):
        if taken := EntityIndex(project).find(entity.name, kind):
            known_as = "" if taken.entity.name == entity.name else f", under the name {taken.entity.name}"
            if taken.entity.type == kind or any(each.name == entity.name for each in taken.names):
                raise InputError(f"The book has {entity.name} already{known_as}. Choose another name.")
        if kind == "Character":
            _change_cast(project, lambda cast: [*cast, _blank_sheet(entity.name)], [entity_decision(entity, kind)])
        else:
            project.decisions.decide({}, [*project.canon.entity_decisions().reclaim(entity), _listing(entity)])
        _search(project, [entity])
    return entity


def search_prose(project: Project, name: str, kind: EntityType | None = None) -> int:
    """Look through the prose for an entity's names. Returns how many scenes have one, and were not known to."""
    found = EntityIndex(project).require(name, kind)
    with undoable(project, f"Found more scenes with {found.entity.name}"):
        return _search(project, found.names)


def confirm_guesses(project: Project) -> int:
    """Confirm that all whom only rules took for people are people. Returns how many there were."""
    index = EntityIndex(project)
    guessed = sorted(guessed_entities(project, project.canon.graph().get_entities(END)))
    if decisions := [each for root in guessed for each in _decisions(index, index.entities[root], root.type)]:
        with undoable(project, f"Confirmed {counted(len(guessed), 'name')} as people"):
            project.decisions.decide({}, decisions)
    return len(guessed)


def add_sheet(project: Project, name: str) -> None:
    """Give a person a blank character sheet, unless they have one."""
    with undoable(project, f"Added a sheet for {name}"):
        if not (found := EntityIndex(project).require(name, "Character")).sheets:
            _change_cast(project, lambda cast: [*cast, _blank_sheet(found.entity.name)])


def remove_sheet(project: Project, name: str) -> None:
    """Remove the character sheet that has exactly this name. The person's facts and other names stay."""
    with undoable(project, f"Removed the sheet of {name}"):
        if not (sheets := [sheet for sheet in project.story.load().cast if sheet.name == name]):
            raise InputError(f"No character sheet has the name {name}.")
        _change_cast(project, lambda cast: [sheet for sheet in cast if sheet.name != name], _aliases_on(sheets))


def change_type(project: Project, name: str, new: EntityType, kind: EntityType | None = None) -> Entity:
    """Give an entity another type, or confirm the one that was guessed. `kind` is its present type.

    Its lore entries take the type too. What was written on a sheet of one that is no person becomes a lore entry.
    """
    index = EntityIndex(project)
    found = index.require(name, kind)
    was, entity = found.entity, Entity(new, found.entity.name)
    label = f"Confirmed that {was.name} is" if was == entity else f"Made {was.name}"
    with undoable(project, f"{label} {one_of([new])}"):
        decisions = _decisions(index, found, new)
        lore = [entry.changed({"type": new}) for entry in found.lore if entry.type != new]
        leaving = [] if new == "Character" else _sheets(project, found)
        lore += filter(None, (_sheet_as_lore(sheet, new) for sheet in leaving))
        if leaving:
            kept = [_listing(entity), *_aliases_on(leaving)]
            _change_cast(project, lambda cast: _without(cast, leaving), [*decisions, *kept])
        elif decisions:
            project.decisions.decide({}, decisions)
        project.lore.save_many(lambda _: lore, is_edit=bool(leaving))
    return entity


def delete_entity(project: Project, name: str, kind: EntityType | None = None) -> Entity:
    """Take an entity out of the canon under all its names, with its facts, sheets and lore entries.

    No later reading brings those names back.
    """
    index = EntityIndex(project)
    found = index.require(name, kind)
    with undoable(project, f"Deleted {found.entity.name}"):
        decisions = _decisions(index, found, None)
        if found.sheets:
            _change_cast(project, lambda cast: _without(cast, found.sheets), decisions)
        elif decisions:
            project.decisions.decide({}, decisions)
        for entry in found.lore:
            project.lore.remove(entry.id)
    return found.entity


def merge(
    project: Project, alias: str, name: str, since: Position | None = None, kind: EntityType | None = None
) -> dict[str, Any]:
    """Make `alias` another name for `name`, whose type is `kind`. No scene before `since` is told so.

    Where they are one from the start, a sheet of the alias that has nothing on it goes.
    """
    kept = known_entity(project, name, (kind,) if kind else ENTITY_TYPES, must_exist=True)
    other = known_entity(project, alias, (kept.type,))
    if other == kept:
        raise InputError(f"{alias} already stands for {kept.name}, so there is nothing to merge.")
    with undoable(project, f"Merged {other.name} into {kept.name}"):
        fact = state_fact(project, kept, ALSO_CALLED, other, None, since)
        cast = project.story.load_with_comments().cast
        spare = [sheet for sheet in cast if sheet.name == other.name and sheet == Character(name=sheet.name)]
        if spare and since and not since.chapter and any(sheet.name == kept.name for sheet in cast):
            _change_cast(project, lambda cast: _without(cast, spare))
    return fact


def merge_entities(project: Project, alias: Entity, kept: Entity, since: Position, new_names: NewNames) -> None:
    """Merge as `merge` does, but give the alias the type of the one that is kept if it has another.

    The alias is a name exactly as the book has it, or else one of `new_names`, which is then looked for in the prose.
    """
    index, name = EntityIndex(project), clean_name(alias.name)
    other, into = index.find(name, alias.type), index.require(kept.name, kept.type)
    if other is into:
        raise InputError(f"{name} already stands for {into.entity.name}, so there is nothing to merge.")
    if other and any(each.name.casefold() == name.casefold() for each in other.names):
        with undoable(project, f"Merged {other.entity.name} into {into.entity.name}"):
            if other.entity.type != kept.type:
                change_type(project, other.entity.name, kept.type, other.entity.type)
            if other.entity.name != into.entity.name:
                merge(project, other.entity.name, into.entity.name, since, kept.type)
    elif name in new_names:
        with undoable(project, f"Gave {into.entity.name} the name {name}"):
            state_fact(project, into.entity, ALSO_CALLED, new := Entity(kept.type, name), None, since)
            _search(project, [*into.names, new])
    else:
        similar = [other.entity.name] if other else index.similar(name, ENTITY_TYPES)
        raise NewNameError(name, [kept.type], [each for each in similar if index.find(each) is not into])


def split(
    project: Project, name: str, other: str | None = None, kind: EntityType | None = None
) -> list[dict[str, Any]]:
    """Part a name from all that it is merged with, or from `other` alone. Each keeps the facts told under it."""
    from core.extraction.cast_corrections import CastCorrections
    from core.sync.reextract import correct_chapters

    types = (kind,) if kind else ENTITY_TYPES
    leaving, *staying = (known_entity(project, each, types, must_exist=True) for each in (name, other) if each)
    graph = project.canon.graph()
    group = graph.get_identities([leaving], END)
    links = _links(graph.get_tellings(group, ALSO_CALLED, END), leaving, staying)
    if not links:
        raise InputError(f"{name} is not merged with {other or 'anything'}, so there is nothing to split.")
    with undoable(project, f"Split {leaving.name}{f' from {staying[0].name}' if staying else ''}"):
        stored = {fact.id for fact in links if project.canon.fact(fact.id)}
        if on_sheets := {(f.subject.name, f.target.name) for f in links if f.target and f.id not in stored}:
            _change_cast(project, lambda cast: [_without_aliases(sheet, on_sheets) for sheet in cast])
        if stored:
            project.decisions.decide(dict.fromkeys(stored, "rejected"))
        # An import files each use of an alias under the main name. Undoing needs no reverse of this: merged, it is one.
        now = project.canon.graph().get_identities(group, END)
        root = group[leaving]
        parted = {frozenset[Entity | None]((root, each)) for each in group if now[each] != now[root]}
        with book_change(project):
            correct_chapters(project, CastCorrections(parted=parted), {})
    return [describe(fact) for fact in links]


def _search(project: Project, names: Sequence[Entity]) -> int:
    from core.sync.find_appearances import find_appearances  # It is slow to import.

    return find_appearances(project, names)


def _links(merges: Sequence[Fact], name: Entity, others: Collection[Entity]) -> list[Fact]:
    """Pick the merges of a name: all of them, or those that lead to one of `others`, however indirectly."""
    own = [fact for fact in merges if name in (fact.subject, fact.target)]
    if not others:
        return own
    roots = canonical_entities(others, [fact for fact in merges if fact not in own])
    wanted = {roots[each] for each in others if each != name}
    return [fact for fact in own if any(roots.get(end) in wanted for end in (fact.subject, fact.target) if end)]


def _decisions(index: EntityIndex, found: IndexedEntity, new: EntityType | None) -> list[Statement]:
    return [entity_decision(each, new, index.namesakes(found, each.name)) for each in found.names if found.in_canon]


def _change_cast(
    project: Project, change: Callable[[Sequence[Character]], Sequence[Character]], facts: Sequence[Statement] = ()
) -> None:
    """Change the list of sheets, and state these facts in the same journal entry."""
    apply_edits(project, Progress())
    story = project.story.load()
    with book_change(project):
        project.story.commit(story.model_copy(update={"cast": tuple(change(story.cast))}))
        if facts:
            project.decisions.decide({}, facts)


def _blank_sheet(name: str) -> Character:
    try:
        return Character(name=name)
    except ValidationError as error:
        raise InputError("That name is too long for a character sheet. Use at most 100 characters.") from error


def _sheets(project: Project, found: IndexedEntity) -> list[Character]:
    """An entity's sheets as they are now, with the author's comments."""
    names = {each.name for each in found.names if each.type == "Character"}
    return [sheet for sheet in project.story.load_with_comments().cast if sheet.name in names]


def _without(cast: Sequence[Character], sheets: Sequence[Character]) -> list[Character]:
    return [sheet for sheet in cast if all(sheet.name != each.name for each in sheets)]


def _without_aliases(sheet: Character, pairs: Collection[tuple[str, str]]) -> Character:
    return sheet.model_copy(update={"aliases": tuple(a for a in sheet.aliases if (sheet.name, a) not in pairs)})


def _sheet_as_lore(sheet: Character, kind: EntityType) -> LoreEntry | None:
    """Keep a sheet's text. What no scene was told of it, the role and the arc, becomes the entry's secrets."""
    told, secret = (
        join_paragraphs(filter(None, texts))
        for texts in ((sheet.description, sheet.voice, sheet.want), (sheet.role, sheet.arc))
    )
    fields = {"type": kind, "title": sheet.name, "aliases": sheet.aliases, "content_md": told, "secrets_md": secret}
    return LoreEntry.checked({"id": entry_id(secrets.token_hex()), **fields}) if told or secret else None


def _listing(entity: Entity) -> Statement:
    """Make the fact that keeps an entity in the canon while nothing else tells of it."""
    return _before_the_story(entity, APPEARS_IN, value=THE_CAST)


def _aliases_on(sheets: Sequence[Character]) -> list[Statement]:
    return [
        _before_the_story(Entity("Character", sheet.name), ALSO_CALLED, target_type="Character", target_entity=alias)
        for sheet in sheets
        for alias in sheet.aliases
    ]


def _before_the_story(entity: Entity, relation: str, **other: Any) -> Statement:
    return Statement(
        id=fingerprint("author", "listed", entity.id, relation, other),
        entity_type=entity.type,
        entity_name=entity.name,
        relation_type=relation,
        chapter_id=BEFORE_THE_STORY,
        scene=0,
        **other,
    )
