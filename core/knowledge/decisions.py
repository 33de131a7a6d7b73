"""The author's word on the canon: verdicts on proposals and findings, and facts of their own."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, union

from core.knowledge import ledger
from core.storage.database import Database
from core.storage.journal import Entry, Journal
from core.storage.tables import kg_author_facts, kg_decisions, kg_proposals
from core.story.facts import Statement
from core.story.findings import Finding

Verdict = Literal["approved", "rejected", "dismissed"]
AFTER_THE_TEXT = 1_000_000


class Decisions:
    """A verdict is kept under the fact's id, which extracting the scene again repeats. The latest counts."""

    def __init__(self, database: Database, journal: Journal) -> None:
        self._database = database
        self._journal = journal
        journal.on("decided", self._decide)
        journal.on("undone", self._undo)

    def decide(self, verdicts: Mapping[str, Verdict], statements: Sequence[Statement] = ()) -> None:
        """One batch, which `undo` takes back as a whole. The author's own statements are approved with it."""
        own = {statement.id: "approved" for statement in statements}
        self._journal.record("decided", verdicts={**verdicts, **own}, facts=[fact.model_dump() for fact in statements])

    def undo(self, fact_ids: Collection[str] = ()) -> list[str]:
        """Take back the latest verdict on each of these facts, or else the latest batch. Returns the facts' ids."""
        if fact_ids:
            latest = select(func.max(kg_decisions.c.id)).where(ledger.among(kg_decisions.c.fact_id, fact_ids))
            wanted: ColumnElement[bool] = kg_decisions.c.id.in_(latest.group_by(kg_decisions.c.fact_id))
        else:
            wanted = kg_decisions.c.batch == select(func.max(kg_decisions.c.batch)).scalar_subquery()
        rows = self._database.rows(select(kg_decisions.c.id, kg_decisions.c.fact_id).where(wanted))
        if rows:
            self._journal.record("undone", decisions=[row.id for row in rows], facts=[row.fact_id for row in rows])
        return [row.fact_id for row in rows]

    def undismissed(self, findings: Sequence[Finding]) -> list[Finding]:
        """Without the findings that the author has marked as intended."""
        marked = select(kg_decisions.c.fact_id).where(ledger.among(kg_decisions.c.fact_id, [f.id for f in findings]))
        dismissed = {row.fact_id for row in self._database.rows(marked)}
        return [finding for finding in findings if finding.id not in dismissed]

    def _decide(self, connection: Connection, entry: Entry) -> None:
        batch = (connection.scalar(select(func.max(kg_decisions.c.batch))) or 0) + 1
        rows = [{"batch": batch, "fact_id": fact, "verdict": verdict} for fact, verdict in entry["verdicts"].items()]
        connection.execute(insert(kg_decisions), rows)
        for fact in entry["facts"]:
            # The author's facts follow every paragraph of their scene, and the later one has the last word.
            statement = fact | {"paragraph": AFTER_THE_TEXT + batch}
            row = {"id": fact["id"], "chapter_id": fact["chapter_id"], "statement": statement}
            connection.execute(insert(kg_author_facts).prefix_with("OR REPLACE"), row)
        _touch(connection, entry["verdicts"])

    def _undo(self, connection: Connection, entry: Entry) -> None:
        connection.execute(delete(kg_decisions).where(ledger.among(kg_decisions.c.id, entry["decisions"])))
        _touch(connection, entry["facts"])


def _touch(connection: Connection, fact_ids: Collection[str]) -> None:
    homes = (
        select(table.c.chapter_id).where(ledger.among(table.c.id, fact_ids))
        for table in (kg_proposals, kg_author_facts)
    )
    ledger.touch(connection, list(connection.scalars(union(*homes))))
