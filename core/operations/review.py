"""Go through what extraction proposed, and decide."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, get_args

from core.advice import advice
from core.errors import InputError
from core.knowledge.decisions import Verdict
from core.knowledge.fact_store import GradedProposal, ProposalStatus
from core.project import Project
from core.story.relations import spell_relation
from core.text.mentions import Matcher
from core.text.plural import counted

_LONGEST_RELATION = 60


@dataclass(frozen=True)
class Filter:
    """Which proposals to take.

    `status` is a Status, `pending` or `all`. It defaults to pending, or to all when `ids` are given.
    """

    ids: Sequence[str] = ()
    status: str | None = None
    chapter: int | None = None
    entity: str | None = None
    relation: str | None = None
    min_confidence: float | None = None

    def __post_init__(self) -> None:
        if any(text is not None and not text.strip() for text in (self.status, self.entity, self.relation)):
            raise InputError("A filter is empty, and would let everything pass. Give it a value, or leave it out.")
        if not 0 <= (self.min_confidence or 0) <= 1:
            raise InputError(f"A confidence is from 0 to 1, such as 0.7, and not {self.min_confidence:g}.")


@dataclass(frozen=True)
class Decision:
    """A decision in words, and the ids that `undo` takes."""

    summary: str
    ids: list[str]


def queue(project: Project, wanted: Filter) -> list[dict[str, Any]]:
    """List the proposals of accepted chapters that pass the filter, in telling order."""
    status = wanted.status or ("all" if wanted.ids else "pending")
    status = "auto_pending" if status == "pending" else status
    if status not in ("all", *get_args(ProposalStatus)):
        raise InputError(f"{status!r} is not a status. Use pending, auto_approved, approved, rejected or all.")
    relation = relation_named(wanted.relation) if wanted.relation else None
    chapter_id = None if wanted.chapter is None else project.chapters.by_number(wanted.chapter).id
    found = project.canon.proposals(wanted.ids or None, chapter_id)
    if unknown := set(wanted.ids) - {graded.proposal.id for graded in found}:
        raise InputError(
            f"No proposal has the id {min(unknown)}. "
            + advice("`saga review --status all` lists them.", "Its passage may have changed meanwhile.")
        )
    guesses = project.canon.guesses() if status in ("all", "auto_approved") else set()
    named = Matcher([(wanted.entity or "", None)])
    return [
        _describe(graded) | ({"guessed": True} if graded.proposal.id in guesses else {})
        for graded in found
        if status in ("all", graded.status)
        and relation in (None, graded.proposal.relation_type)
        and graded.proposal.confidence >= (wanted.min_confidence or 0)
        and (
            not wanted.entity
            or any(named.find_all(f"{graded.proposal.entity_name}, {graded.proposal.target_entity or ''}"))
        )
    ]


def decide(project: Project, wanted: Filter, verdict: Verdict) -> list[dict[str, Any]]:
    """Give one verdict on all that pass the filter, as one batch. Returns those that it changed."""
    changed = [row for row in queue(project, wanted) if not (row["decided"] and row["status"] == verdict)]
    if changed:
        project.decisions.decide({row["id"]: verdict for row in changed})
    return [row | {"status": verdict, "decided": True} for row in changed]


def undo(project: Project, ids: Sequence[str] = ()) -> list[str]:
    """Take back the latest decision, be it a verdict, a fact, a retraction, a merge or a split."""
    return project.decisions.undo(ids)


def latest_decision(project: Project) -> Decision | None:
    """Describe the latest decision that took proposals out of the queue, if one still stands."""
    gates = project.settings.canon
    judged = {each.proposal.id: each for each in project.canon.judged()}
    queued = {key for key, each in judged.items() if gates.review_from <= each.proposal.confidence < gates.approve_from}
    verdicts = project.decisions.verdicts()
    if not (latest := next((batch for batch, key, _ in reversed(verdicts) if key in queued), None)):
        return None
    given = {key: verdict for batch, key, verdict in verdicts if batch == latest}
    proposals = [each for key, each in judged.items() if key in given]
    stated = {each.id for each in project.decisions.statements()} & given.keys()
    verb = "Corrected" if stated else given[proposals[0].proposal.id].capitalize()
    what = counted(len(proposals), "fact") if len(proposals) > 1 else f"“{proposals[0].fact.sentence}”"
    return Decision(f"{verb} {what}", list(given))


def relation_named(name: str) -> str:
    """Spell a relation as the canon does, or refuse what cannot be one."""
    if not (relation := spell_relation(name)) or len(relation) > _LONGEST_RELATION:
        raise InputError(
            f"{name[:60]!r} is not a relation. Give a word or two, such as OWNS, eye_colour or OWES, "
            f"of at most {_LONGEST_RELATION} characters."
        )
    return relation


def _describe(graded: GradedProposal) -> dict[str, Any]:
    standing = {
        "text": graded.fact.sentence,
        "chapter": graded.chapter,
        "status": graded.status,
        "decided": graded.decided,
    }
    return graded.proposal.model_dump(mode="json", exclude={"chapter_id", "ends", "key"}) | standing
