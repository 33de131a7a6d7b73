"""State, correct, approve and withdraw facts, on the author's own authority."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from core.advice import advice
from core.errors import InputError
from core.knowledge.fact_store import BEFORE_THE_STORY
from core.knowledge.fact_validity import entities_in
from core.knowledge.values import normalise_value
from core.operations.canon import describe
from core.operations.entity_index import (
    EntityIndex,
    NewNameError,
    NewNames,
    clean_name,
    entity_type,
    one_of,
)
from core.operations.review import Filter, queue, relation_named
from core.operations.undo import undoable
from core.project import Project
from core.story.base import fingerprint
from core.story.facts import Entity, Fact, Statement
from core.story.position import END, START, Position
from core.story.relations import ALSO_CALLED, ENTITY_TYPES, NAMING, RELATIONS, STATUS, EntityType, describe_fact

_EXAMPLES = {
    STATUS: "Give one such as alive or dead",
    "age": "Give a number",
    "eye_colour": "Give a colour",
    "hair_colour": "Give a colour",
}


class _Wording(NamedTuple):
    subject: Entity
    relation: str
    target: Entity | None
    value: str | None

    @property
    def sentence(self) -> str:
        return describe_fact(self.relation, self.subject.name, self.target.name if self.target else self.value or "")


def add(
    project: Project,
    subject: str,
    relation: str,
    other: str,
    since: Position | None = None,
    kind: str | None = None,
    *,
    new_names: NewNames | None = None,
) -> dict[str, Any]:
    """State a fact that holds from the opening of the scene `since`, or else from where the story now stands.

    With a free relation, `other` is an entity if the canon knows one of that name, and otherwise a value.
    `kind` is the subject's type, should it be new and not of the relation's usual type. If `new_names` is given, any
    other name that the book lacks raises NewNameError.
    """
    wording = _wording(project, subject, relation, other, kind, new_names)
    with undoable(project, f"Added “{wording.sentence}”"):
        return state_fact(project, *wording, since)


def correct(
    project: Project, proposal_id: str, subject: str, relation: str, other: str, new_names: NewNames | None = None
) -> list[str]:
    """State the author's wording where the proposal was told, and reject it. Returns the ids that `undo` takes."""
    (proposal,) = queue(project, Filter([proposal_id]))
    at = Position(proposal["chapter"], proposal["scene"])
    wording = _wording(project, subject, relation, other, None, new_names)
    statement = _statement(wording, project.chapters.by_number(at.chapter).id, at.scene, _is_flashback(project, at))
    _decide(project, [proposal["id"]], statement)
    return [statement.id, proposal["id"]]


def replace_fact(
    project: Project, fact_id: str, subject: str, relation: str, other: str, new_names: NewNames | None = None
) -> None:
    """Put the author's wording in the place of any fact, and of each retelling of it."""
    old = _stored_fact(project, fact_id)
    wording = _wording(project, subject, relation, other, None, new_names)
    chapter_id = project.chapters.by_number(old.position.chapter).id if old.position.chapter else BEFORE_THE_STORY
    with undoable(project, f"Corrected “{old.sentence}”"):
        statement = _statement(wording, chapter_id, old.position.scene, old.flashback)
        _decide(project, [old.id, *_retellings(project, old)], statement)


def confirm(project: Project, fact_id: str) -> None:
    """Approve a fact that waits for review, or that was only guessed."""
    fact = _stored_fact(project, fact_id)
    if fact.authority != "author":
        with undoable(project, f"Approved “{fact.sentence}”"):
            project.decisions.decide({fact.id: "approved"})


def retract(project: Project, fact_id: str, *, everywhere: bool = False) -> dict[str, Any]:
    """Withdraw a fact, and with `everywhere` each retelling of it too.

    Whatever the fact had ended holds again. `restated` has the ids of facts that still say the same elsewhere.
    """
    fact = _stored_fact(project, fact_id)
    with undoable(project, f"Removed “{fact.sentence}”"):
        project.decisions.decide(
            dict.fromkeys([fact.id, *(_retellings(project, fact) if everywhere else ())], "rejected")
        )
    others = project.canon.graph().get_history([fact.subject], [fact.relation], END)
    return describe(fact) | {"restated": [other.id for other in others if other.gist == fact.gist]}


def state_fact(
    project: Project, subject: Entity, relation: str, target: Entity | None, value: str | None, since: Position | None
) -> dict[str, Any]:
    """Record a fact of the author's whose names are settled, and describe it."""
    chapter_id, at = _anchor(project, since)
    statement = _statement(_Wording(subject, relation, target, value), chapter_id, at.scene)
    _decide(project, (), statement)
    return describe(statement.as_fact(at.chapter, "author"))


def known_entity(
    project: Project,
    given: str,
    types: Sequence[EntityType],
    *,
    must_exist: bool = False,
    new_names: NewNames | None = None,
) -> Entity:
    """Find a known entity of one of these types, or else make a new one: of the first, or as `new_names` has it."""
    name = clean_name(given)
    names = project.canon.graph().get_names(name, END)
    exact = [entity for entity in sorted(names.identities) if entity.name == name and entity.type in types]
    known = exact[0] if exact else names.resolve(name)
    if known and known.type not in types:
        raise InputError(f"{known.name} is {one_of([known.type])}, where {one_of(types)} is needed.")
    if known:
        return known
    if new_names and name in new_names:
        if new_names[name] not in types:
            raise InputError(f"{name} cannot be {one_of([new_names[name]])} here, where {one_of(types)} is needed.")
        return Entity(new_names[name], name)
    index = EntityIndex(project)
    if (in_lore := index.find(name, types[0])) and in_lore.entity.type in types:
        return in_lore.entity
    rivals = [entity.name for entity in sorted(names.identities) if name.casefold() in entity.name.casefold().split()]
    if new_names is not None and not must_exist:
        raise NewNameError(name, types, list(dict.fromkeys([*rivals[:5], *index.similar(name, types)])))
    if rivals:
        raise InputError(f"{name} could be {' or '.join(rivals[:5])}. Give the whole name.")
    if must_exist:
        raise InputError(
            f"The canon has nothing called {name}. "
            + advice("`saga canon entities` lists what it has.", "Cast & world lists what it has.")
        )
    return Entity(types[0], name)


def _wording(
    project: Project, subject: str, relation: str, other: str, kind: str | None, new_names: NewNames | None
) -> _Wording:
    """Settle what each part of a fact, as the author typed it, stands for."""
    rule = RELATIONS.get(relation := relation_named(relation))
    types = (entity_type(kind),) if kind else rule.subjects if rule else ENTITY_TYPES
    first = known_entity(project, subject, types, new_names=new_names)
    if not rule:
        known = project.canon.graph().get_names(clean_name(other), END).resolve(clean_name(other))
        return _Wording(first, relation, known, None if known else clean_name(other))
    if first.type not in rule.subjects:
        raise InputError(f"The subject of {rule.name} is {one_of(rule.subjects)}, and not {one_of([first.type])}.")
    if rule.targets:
        types = (first.type,) if rule.name == ALSO_CALLED else rule.targets
        if (target := known_entity(project, other, types, new_names=new_names)) == first:
            raise InputError(f"{subject} and {other} are the same entity. Name two different ones.")
        return _Wording(first, rule.name, target, None)
    if not (value := normalise_value(rule.name, clean_name(other))):
        raise InputError(f"{other!r} is not a value of {rule.name}. {_EXAMPLES.get(rule.name, 'Give a word or two')}.")
    return _Wording(first, rule.name, None, value)


def _statement(wording: _Wording, chapter_id: int, scene: int, flashback: bool = False) -> Statement:
    subject, relation, target, value = wording
    return Statement(
        id=fingerprint("author", chapter_id, scene, subject.id, relation, target.id if target else value),
        entity_type=subject.type,
        entity_name=subject.name,
        relation_type=relation,
        target_type=target.type if target else None,
        target_entity=target.name if target else None,
        value=value,
        chapter_id=chapter_id,
        scene=scene,
        flashback=flashback,
    )


def _decide(project: Project, rejected: Sequence[str], statement: Statement) -> None:
    """State a fact in the place of others, as one decision. A deleted name that it uses comes back."""
    decided = project.canon.entity_decisions()
    reclaimed = [each for end in (statement.subject, statement.target) if end for each in decided.reclaim(end)]
    project.decisions.decide(dict.fromkeys(rejected, "rejected"), [*reclaimed, statement])


def _stored_fact(project: Project, fact_id: str) -> Fact:
    if fact := project.canon.fact(fact_id):
        return fact
    raise InputError(
        f"No fact that can be changed has the id {fact_id}. It is gone already, or comes from a character sheet."
        + advice(" `saga canon facts` lists them.")
    )


def _retellings(project: Project, fact: Fact) -> list[str]:
    """Find the ids of the facts that would take its place. Where things can change back, each telling is its own."""
    if fact.relation in NAMING or (fact.relation in RELATIONS and RELATIONS[fact.relation].changes):
        return []
    graph = project.canon.graph()
    names = graph.get_identities(entities_in([fact]), END)
    is_mutual = fact.relation in RELATIONS and RELATIONS[fact.relation].mutual

    def said(told: Fact) -> object:
        ends = [names.get(end, end) for end in (told.subject, told.target) if end]
        return (
            sorted(ends) if is_mutual else ends,
            told.relation,
            told.value if not told.target else None,
            told.gist[3:],
        )

    told = graph.get_tellings(names, fact.filed_under, END)
    return [each.id for each in told if each.id != fact.id and said(each) == said(fact)]


def _anchor(project: Project, since: Position | None) -> tuple[int, Position]:
    """Return the chapter's id, and the end of the scene after which a fact holds."""
    if since is None:
        last = next(project.chapters.backwards_from(len(project.chapters.slots()) + 1), None)
        return (last.id, Position(last.number, len(last.scenes))) if last else (BEFORE_THE_STORY, START)
    if since.chapter == 0:
        return BEFORE_THE_STORY, START
    return project.chapters.by_number(since.chapter).id, Position(since.chapter, max(0, since.scene - 1))


def _is_flashback(project: Project, at: Position) -> bool:
    return project.chapters.read_current(project.chapters.by_number(at.chapter)).scenes[at.scene - 1].flashback
