"""Read and write the tables that the graph is built from: proposals, their evidence, and the author's facts."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import orjson
from sqlalchemy import Boolean, ColumnElement, Connection, bindparam, delete, func, insert, select

from core.config import CanonSettings
from core.knowledge.confidence import SURE
from core.knowledge.entity_decisions import ABOUT_ENTITIES
from core.storage.database import plain_rows
from core.storage.tables import chapters, kg_author_facts, kg_decisions, kg_evidence, kg_proposals, kg_scopes
from core.story.facts import Entity, Fact, Proposal, Statement
from core.story.relations import APPEARS_IN, NAMING

ProposalStatus = Literal["auto_approved", "auto_pending", "approved", "rejected"]
_PROPOSAL_COLUMNS = [name for name in Proposal.model_fields if name != "source"]
BEFORE_THE_STORY = 0
"""The chapter id of facts that hold from the start."""

_TOUCH = insert(kg_scopes).prefix_with("OR REPLACE")
_ACCEPTING = bindparam("accepting", type_=Boolean)
_OLD = (kg_proposals.c.chapter_id == bindparam("key")) & (kg_proposals.c.staged | _ACCEPTING)
_DROP_PROPOSALS = delete(kg_proposals).where(_OLD)
_DROP_EVIDENCE = delete(kg_evidence).where(
    kg_evidence.c.id.in_(select(kg_proposals.c.id).where(_OLD)), kg_evidence.c.staged | _ACCEPTING
)


def _latest_verdict(fact_id: ColumnElement[str]) -> ColumnElement[str]:
    latest = select(kg_decisions.c.verdict).where(kg_decisions.c.fact_id == fact_id)
    return latest.order_by(kg_decisions.c.id.desc()).limit(1).scalar_subquery().label("verdict")


_PROPOSALS = (
    select(chapters.c.number, _latest_verdict(kg_proposals.c.id))
    .add_columns(
        *(kg_proposals.c[name] if name in kg_proposals.c else kg_evidence.c[name] for name in _PROPOSAL_COLUMNS)
    )
    .select_from(kg_proposals)
    .join(kg_evidence, (kg_evidence.c.id == kg_proposals.c.id) & (kg_evidence.c.staged == kg_proposals.c.staged))
    .join(chapters, chapters.c.id == kg_proposals.c.chapter_id)
    .order_by(chapters.c.number, kg_proposals.c.scene, kg_evidence.c.paragraph, kg_proposals.c.id)
)
_AUTHOR_FACTS = select(kg_author_facts, chapters.c.number, _latest_verdict(kg_author_facts.c.id)).outerjoin(
    chapters, chapters.c.id == kg_author_facts.c.chapter_id
)
_ENTITY_DECISIONS = select(kg_author_facts.c.statement).where(
    kg_author_facts.c.chapter_id == ABOUT_ENTITIES, _latest_verdict(kg_author_facts.c.id) == "approved"
)
_VERDICTS = "SELECT fact_id, verdict FROM kg_decisions WHERE fact_id IN (SELECT value FROM json_each(?)) ORDER BY id"


@dataclass(frozen=True)
class GradedProposal:
    """A proposal with its chapter's number and its status. `decided` if the author set that, not its confidence."""

    proposal: Proposal
    chapter: int
    status: ProposalStatus
    decided: bool

    @property
    def fact(self) -> Fact:
        """The proposal as a fact, pending or approved."""
        if self.status == "auto_pending":
            return self.proposal.as_fact(self.chapter, "pending")
        return self.proposal.as_fact(self.chapter, "approved", by_rules=self.proposal.by_rules and not self.decided)


class Appearance(NamedTuple):
    """A scene that names an entity. `id` is that of the fact."""

    id: str
    entity: Entity
    chapter: int
    scene: int


def store_proposals(connection: Connection, chapter_id: int, proposals: Sequence[Proposal], *, staged: bool) -> None:
    """Replace a chapter's staged proposals or, when it is accepted, all of them."""
    for drop in (_DROP_EVIDENCE, _DROP_PROPOSALS):
        connection.execute(drop, {"key": chapter_id, "accepting": not staged})
    if rows := [proposal.model_dump() | {"staged": staged} for proposal in proposals]:
        for table in (kg_proposals, kg_evidence):
            connection.execute(insert(table), rows)  # Each table takes the keys that it has columns for.
    if not staged:
        mark_changed(connection, [chapter_id])


def read_proposals(
    connection: Connection, thresholds: CanonSettings, *conditions: ColumnElement[bool]
) -> list[GradedProposal]:
    """Read the proposals that meet the conditions, in telling order, each with its status."""
    graded = []
    for number, verdict, *values in connection.execute(_PROPOSALS.where(*conditions)).all():
        proposal = Proposal.model_validate(dict(zip(_PROPOSAL_COLUMNS, values, strict=True)))
        status = verdict or _grade(proposal.confidence, thresholds)
        graded.append(GradedProposal(proposal, number, status, decided=verdict is not None))
    return graded


def grade_proposals(
    connection: Connection, thresholds: CanonSettings, proposals: Sequence[Proposal], chapter: int
) -> list[GradedProposal]:
    """Give proposals that are not stored the status that they would have in that chapter."""
    verdicts = dict(plain_rows(connection, _VERDICTS, [orjson.dumps([each.id for each in proposals]).decode()]))
    return [
        GradedProposal(
            found, chapter, verdicts.get(found.id) or _grade(found.confidence, thresholds), found.id in verdicts
        )
        for found in proposals
    ]


def read_author_facts(connection: Connection, condition: ColumnElement[bool]) -> Iterable[tuple[int, Fact]]:
    """Read the author's facts that meet the condition and are not retracted, each with its chapter's id."""
    for row in connection.execute(_AUTHOR_FACTS.where(condition)):
        if row.statement.get("source") and row.verdict != "rejected":  # An earlier book's needs no verdict.
            yield row.chapter_id, Statement(**row.statement).as_fact(0, "approved")
        elif row.verdict == "approved" and (row.number or row.chapter_id == BEFORE_THE_STORY):
            yield row.chapter_id, Statement(**row.statement).as_fact(row.number or 0, "author")


def read_entity_decisions(connection: Connection) -> list[Statement]:
    """Read the author's changes of type and deletions that stand, oldest first."""
    found = (Statement(**each) for each in connection.scalars(_ENTITY_DECISIONS))
    return sorted(found, key=lambda each: (each.paragraph, each.id))


def read_appearances(connection: Connection, thresholds: CanonSettings) -> list[Appearance]:
    """Read who and what each scene names. It leaves out the quotes, and so is quick for a whole book."""
    columns = kg_proposals.c["id", "entity_type", "entity_name", "scene", "confidence"]
    query = (
        select(*columns, chapters.c.number, _latest_verdict(kg_proposals.c.id))
        .join(chapters, chapters.c.id == kg_proposals.c.chapter_id)
        .where(~kg_proposals.c.staged, kg_proposals.c.relation_type == APPEARS_IN, chapters.c.number > 0)
    )
    return [
        Appearance(row.id, Entity(row.entity_type, row.entity_name), row.number, row.scene)
        for row in connection.execute(query)
        if (row.verdict or _grade(row.confidence, thresholds)) != "rejected"
    ]


def read_guesses(connection: Connection) -> set[str]:
    """Read the ids of the appearances and merges that only rules have vouched for.

    Those are the ones with no verdict, in chapters where no model has found a sure fact.
    """
    found = kg_proposals.c
    read = select(found.chapter_id).where(~found.staged, found.statement != "", found.confidence >= SURE)
    query = select(found.id).where(
        ~found.staged,
        found.relation_type.in_(NAMING),
        found.statement == "",
        found.chapter_id.not_in(read.distinct()),
        found.id.not_in(select(kg_decisions.c.fact_id)),
    )
    return set(connection.scalars(query))


def is_in(column: ColumnElement[Any], values: Collection[object]) -> ColumnElement[bool]:
    """Build an `IN` condition that takes more values than SQLite allows parameters."""
    return column.in_(select(func.json_each(orjson.dumps(list(values)).decode()).table_valued("value").c.value))


def mark_changed(connection: Connection, chapter_ids: Iterable[int]) -> None:
    """Note that these chapters' facts have changed, so that each graph takes them again."""
    revision = current_revision(connection) + 1
    if rows := [{"chapter_id": chapter_id, "revision": revision} for chapter_id in chapter_ids]:
        connection.execute(_TOUCH, rows)


def current_revision(connection: Connection) -> int:
    """Return the number of the latest change to any chapter's facts."""
    return plain_rows(connection, "SELECT max(revision) FROM kg_scopes", ())[0][0] or 0


def read_revisions(connection: Connection, chapter_ids: Collection[int]) -> dict[int, int]:
    """Read the number of the latest change to each of these chapters' facts, if there has been one."""
    query = select(*kg_scopes.c["chapter_id", "revision"]).where(is_in(kg_scopes.c.chapter_id, chapter_ids))
    return {row.chapter_id: row.revision for row in connection.execute(query)}


def changed_since(connection: Connection, revision: int) -> list[int]:
    """Return the ids of the chapters whose facts changed after a revision."""
    return list(connection.scalars(select(kg_scopes.c.chapter_id).where(kg_scopes.c.revision > revision)))


def _grade(confidence: float, thresholds: CanonSettings) -> ProposalStatus:
    if confidence >= thresholds.approve_from:
        return "auto_approved"
    return "auto_pending" if confidence >= thresholds.review_from else "rejected"
