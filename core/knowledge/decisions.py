"""Record the author's decisions: verdicts on proposals and findings, and facts of their own."""

import secrets
from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from sqlalchemy import ColumnElement, Connection, Text, cast, delete, func, insert, literal, select, union, update

from core.knowledge import fact_store
from core.storage.database import Database
from core.storage.journal import Entry, Journal
from core.storage.tables import kg_author_facts, kg_decisions, kg_proposals
from core.story.facts import Statement
from core.story.findings import Finding

Verdict = Literal["approved", "rejected", "dismissed"]
AFTER_THE_TEXT = 1_000_000


class Decisions:
    """Writes the author's decisions to the journal, and applies those entries to the database in the `on_` methods.

    A verdict is kept under the fact's id, which extracting the scene again repeats. The latest counts.
    """

    def __init__(self, database: Database, journal: Journal) -> None:
        self._database = database
        self._journal = journal

    def decide(
        self, verdicts: Mapping[str, Verdict], statements: Sequence[Statement] = (), *, batch_id: str = ""
    ) -> None:
        """Record verdicts by id, and the author's own `statements`, as one batch that `undo` takes back whole.

        A batch that was taken back is given again under its own `batch_id`.
        """
        own = {statement.id: "approved" for statement in statements}
        facts = [fact.model_dump() for fact in statements]
        self._journal.record(
            "decided", batch_id=batch_id or secrets.token_hex(8), verdicts={**verdicts, **own}, facts=facts
        )

    def undo(self, fact_ids: Collection[str] = ()) -> list[str]:
        """Take back the latest verdict on each of these facts, or else the latest batch. Returns the facts' ids."""
        if fact_ids:
            latest = select(func.max(kg_decisions.c.id)).where(fact_store.is_in(kg_decisions.c.fact_id, fact_ids))
            wanted: ColumnElement[bool] = kg_decisions.c.id.in_(latest.group_by(kg_decisions.c.fact_id))
        else:
            wanted = kg_decisions.c.batch == select(func.max(kg_decisions.c.batch)).scalar_subquery()
        rows = self._database.rows(select(kg_decisions.c.batch_id, kg_decisions.c.fact_id).where(wanted))
        self.take_back([(row.batch_id, row.fact_id) for row in rows])
        return [row.fact_id for row in rows]

    def take_back(self, verdicts: Sequence[tuple[str, str]]) -> None:
        """Take back these verdicts, each named by its batch and its fact."""
        if verdicts:
            batch_ids, facts = zip(*verdicts, strict=True)
            self._journal.record("undone", batch_ids=list(batch_ids), facts=list(facts))

    def verdicts(self) -> list[tuple[str, str, Verdict]]:
        """List every verdict, oldest first, as its batch, its fact and what was decided."""
        query = select(*kg_decisions.c["batch_id", "fact_id", "verdict"]).order_by(kg_decisions.c.id)
        return [(row.batch_id, row.fact_id, row.verdict) for row in self._database.rows(query)]

    def statements(self) -> list[Statement]:
        """Return the author's own facts, retracted ones included."""
        return [Statement(**row.statement) for row in self._database.rows(select(kg_author_facts.c.statement))]

    def follow(self, heirs: Mapping[str, str], statements: Sequence[Statement] = ()) -> None:
        """Carry the author's decisions over to text that was moved or renamed.

        Each id in `heirs` takes the verdicts on the id that it maps to. `statements` replace those with their ids. This
        is no decision, so `undo` passes it by.
        """
        judged = select(kg_decisions.c.fact_id).where(
            fact_store.is_in(kg_decisions.c.fact_id, [*heirs, *heirs.values()])
        )
        decided = {row.fact_id for row in self._database.rows(judged)}
        heirs = {new: old for new, old in heirs.items() if decided & {new, old} and new != old}
        if heirs or statements:
            self._journal.record("followed", heirs=heirs, facts=[fact.model_dump() for fact in statements])

    def dismissed_ids(self) -> set[str]:
        """Return the ids of the findings that the author has marked as intended."""
        query = select(kg_decisions.c.fact_id).filter_by(verdict="dismissed")
        return {row.fact_id for row in self._database.rows(query)}

    def dismissed_in_format_1(self) -> frozenset[str]:
        """Return those of the `dismissed_ids` that date from format 1, where a batch's id is its number."""
        is_old = kg_decisions.c.batch_id == cast(kg_decisions.c.batch, Text)
        query = select(kg_decisions.c.fact_id).filter_by(verdict="dismissed").where(is_old)
        return frozenset(row.fact_id for row in self._database.rows(query))

    def undismissed(self, findings: Sequence[Finding]) -> list[Finding]:
        """Return these findings without those that the author has marked as intended."""
        marked = select(kg_decisions.c.fact_id).where(
            fact_store.is_in(kg_decisions.c.fact_id, [f.id for f in findings])
        )
        dismissed = {row.fact_id for row in self._database.rows(marked)}
        return [finding for finding in findings if finding.id not in dismissed]

    def on_decided(self, connection: Connection, entry: Entry) -> None:
        """Apply a journal entry written by `decide`."""
        batch = (connection.scalar(select(func.max(kg_decisions.c.batch))) or 0) + 1
        made = {"batch": batch, "batch_id": entry.get("batch_id", str(batch))}  # Format 1 gave a batch no id.
        rows = [{**made, "fact_id": fact, "verdict": verdict} for fact, verdict in entry["verdicts"].items()]
        connection.execute(insert(kg_decisions), rows)
        for fact in entry["facts"]:
            # The author's facts follow every paragraph of their scene, and the later one has the last word.
            statement = fact | {"paragraph": AFTER_THE_TEXT + batch}
            row = {"id": fact["id"], "chapter_id": fact["chapter_id"], "statement": statement}
            connection.execute(insert(kg_author_facts).prefix_with("OR REPLACE"), row)
        _mark_changed(connection, entry["verdicts"])

    def on_followed(self, connection: Connection, entry: Entry) -> None:
        """Apply a journal entry written by `follow`."""
        for new, old in entry["heirs"].items():
            kept = ("batch", "batch_id", "verdict")
            verdicts = select(literal(new), *kg_decisions.c[kept]).where(kg_decisions.c.fact_id == old)
            connection.execute(delete(kg_decisions).filter_by(fact_id=new))
            copy = insert(kg_decisions).from_select(["fact_id", *kept], verdicts.order_by(kg_decisions.c.id))
            connection.execute(copy)
        ids = [fact["id"] for fact in entry["facts"]]
        _mark_changed(connection, ids)
        for fact in entry["facts"]:
            moved = update(kg_author_facts).values(chapter_id=fact["chapter_id"], statement=fact)
            connection.execute(moved.where(kg_author_facts.c.id == fact["id"]))
        _mark_changed(connection, [*ids, *entry["heirs"]])

    def on_undone(self, connection: Connection, entry: Entry) -> None:
        """Apply a journal entry written by `take_back`."""
        if "decisions" in entry:  # Format 1 named rows. Its lines are replayed first, so they make the same rows.
            connection.execute(delete(kg_decisions).where(fact_store.is_in(kg_decisions.c.id, entry["decisions"])))
        else:
            for batch_id, fact_id in zip(entry["batch_ids"], entry["facts"], strict=True):
                connection.execute(delete(kg_decisions).filter_by(batch_id=batch_id, fact_id=fact_id))
        _mark_changed(connection, entry["facts"])


def _mark_changed(connection: Connection, fact_ids: Collection[str]) -> None:
    homes = (
        select(table.c.chapter_id).where(fact_store.is_in(table.c.id, fact_ids))
        for table in (kg_proposals, kg_author_facts)
    )
    fact_store.mark_changed(connection, list(connection.scalars(union(*homes))))
