"""A book's canon: the facts stored in `book.db`, and the graph that is kept in step with them."""

import secrets
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from sqlalchemy import ColumnElement, Connection, Text, insert, select, type_coerce

from core.config import CanonSettings
from core.knowledge import fact_store
from core.knowledge.entity_decisions import ABOUT_ENTITIES, EntityDecisions
from core.knowledge.graph import GraphService
from core.knowledge.graph_adapter import GraphAdapter
from core.storage.content import ContentManager, ContentRef
from core.storage.database import Database, get_meta, set_meta
from core.storage.journal import Entry
from core.storage.tables import kg_author_facts, kg_decisions, kg_proposals
from core.story.base import fingerprint
from core.story.facts import Entity, Fact, Proposal
from core.story.plan import Character
from core.story.position import START
from core.story.relations import ALSO_CALLED, APPEARS_IN, THE_CAST

_CAST = "canon_cast"
_ORDER = "canon_order"
_IS_JUDGED = kg_proposals.c.id.in_(select(kg_decisions.c.fact_id))
_EDGE_FORMAT = 2
"""A graph that was filled with edges of another form is filled afresh."""


class Canon:
    """Reads and stages a book's facts, and gives the graph that is built from them.

    The `on_` methods apply journal entries. The author's verdicts are recorded through `Decisions`.
    """

    def __init__(
        self,
        database: Database,
        content: ContentManager,
        settings: CanonSettings,
        open_adapter: Callable[[], GraphAdapter],
    ) -> None:
        self._database = database
        self._content = content
        self._settings = settings
        self._grading = (settings.approve_from, settings.review_from, _EDGE_FORMAT)
        self._note = f"projected_to_{settings.backend}"
        self._open_adapter = open_adapter
        self._adapter: GraphAdapter | None = None
        self._lock = threading.Lock()

    def graph(self, *, rebuild: bool = False) -> GraphService:
        """Return the graph, brought up to date first.

        Each write leaves a random stamp in the graph, which the book notes along with the revision that it reflects. A
        graph with that stamp takes only what changed since. Any other, be it new, wiped or from another history of this
        book, is filled afresh.
        """
        with self._lock:
            self._adapter = self._adapter or self._open_adapter()
            with self._database.reading() as connection:
                noted, revision = get_meta(connection, self._note) or {}, fact_store.current_revision(connection)
            ours = not rebuild and noted.get("graph") == [self._adapter.stamp(), *self._grading]
            if not ours or noted["revision"] != revision:
                self._update_graph(self._adapter, noted["revision"] if ours else None, revision)
            return GraphService(self._adapter)

    def stage(self, chapter_id: int, proposals: Sequence[Proposal]) -> None:
        """Hold a draft's proposals apart. They reach the graph only if the draft is accepted."""
        with self._database.transaction() as connection:
            fact_store.store_proposals(connection, chapter_id, proposals, staged=True)

    def facts_of(self, chapter_ids: Sequence[int], *, staged: bool = False) -> list[Fact]:
        """Return the facts of these chapters, or with `staged` of their drafts, and the author's. None is rejected."""
        with self._database.reading() as connection:
            return [fact for facts in self._facts(connection, chapter_ids, staged=staged).values() for fact in facts]

    def facts_by_relation(self, relations: Collection[str], chapter_ids: Sequence[int]) -> list[Fact]:
        """Return those of `facts_of` these chapters that have one of these relations, or end another fact."""
        wanted = kg_proposals.c.relation_type.in_(relations) | (type_coerce(kg_proposals.c.ends, Text) != "[]")
        with self._database.reading() as connection:
            found = self._facts(connection, chapter_ids, wanted, staged=False)
        return [fact for facts in found.values() for fact in facts if fact.relation in relations or fact.ends]

    def facts_from(self, proposals: Sequence[Proposal], chapter: int) -> list[Fact]:
        """Return the facts that proposals which are not stored would add to the canon, in that chapter."""
        with self._database.reading() as connection:
            graded = fact_store.grade_proposals(connection, self._settings, proposals, chapter)
            graded = _as_decided(graded, self._entity_decisions(connection))
        return [each.fact for each in graded if each.status != "rejected"]

    def proposals(
        self, ids: Collection[str] | None = None, chapter_id: int | None = None
    ) -> list[fact_store.GradedProposal]:
        """Return the proposals of accepted chapters, whatever their status. `ids` and `chapter_id` narrow them."""
        wanted = [] if ids is None else [fact_store.is_in(kg_proposals.c.id, ids)]
        wanted += [] if chapter_id is None else [kg_proposals.c.chapter_id == chapter_id]
        return self._accepted(*wanted)

    def authors_facts(self, chapter_id: int) -> list[Fact]:
        """Return the facts that the author has added to a chapter."""
        with self._database.reading() as connection:
            return [fact for _, fact in self._authors_facts(connection, kg_author_facts.c.chapter_id == chapter_id)]

    def judged(self) -> list[fact_store.GradedProposal]:
        """Return the proposals of accepted chapters that the author has given a verdict on."""
        return self._accepted(_IS_JUDGED)

    def not_auto_approved(self, ids: Collection[str]) -> list[fact_store.GradedProposal]:
        """Return those of these accepted proposals that the author has judged, or that fall short of approval."""
        is_unsure = kg_proposals.c.confidence < self._settings.approve_from
        return self._accepted(fact_store.is_in(kg_proposals.c.id, ids), _IS_JUDGED | is_unsure)

    def entity_decisions(self) -> EntityDecisions:
        """Return the author's changes of type and deletions. All that this class gives has them applied."""
        with self._database.reading() as connection:
            return self._entity_decisions(connection)

    def appearances(self) -> list[fact_store.Appearance]:
        """Return who and what each scene names, under the names that it uses."""
        with self._database.reading() as connection:
            found, decided = fact_store.read_appearances(connection, self._settings), self._entity_decisions(connection)
        now = {entity: decided.entity(entity) for entity in {each.entity for each in found}}
        return [
            each if entity == each.entity else each._replace(entity=entity)
            for each in found
            if (entity := now[each.entity])
        ]

    def guesses(self) -> set[str]:
        """Return the ids of the appearances and merges that neither a model nor the author has vouched for."""
        with self._database.reading() as connection:
            return fact_store.read_guesses(connection)

    def chapters_naming(self, names: Collection[str]) -> list[int]:
        """Return the ids of the chapters that have a proposal about one of these names."""
        named = fact_store.is_in(kg_proposals.c.entity_name, names) | fact_store.is_in(
            kg_proposals.c.target_entity, names
        )
        return [row[0] for row in self._database.rows(select(kg_proposals.c.chapter_id).where(named).distinct())]

    def fact(self, fact_id: str) -> Fact | None:
        """Look up a fact by its id, even if a later one has ended it. None if it is unknown or rejected."""
        with self._database.reading() as connection:
            own = [fact for _, fact in self._authors_facts(connection, kg_author_facts.c.id == fact_id)]
        return next(iter(own + [found.fact for found in self.proposals([fact_id]) if found.status != "rejected"]), None)

    def revision(self) -> int:
        """Return a number that grows whenever the canon changes."""
        with self._database.reading() as connection:
            return fact_store.current_revision(connection)

    def grading_fingerprint(self) -> str:
        """Identify all that makes facts of the chapters' proposals: thresholds, cast, verdicts and the author's own."""
        verdicts = select(*kg_decisions.c["fact_id", "verdict"]).where(kg_decisions.c.verdict != "dismissed")
        queries = verdicts.order_by(kg_decisions.c.id), select(kg_author_facts).order_by(kg_author_facts.c.id)
        rows = [tuple(row) for query in queries for row in self._database.rows(query)]
        return fingerprint(self._grading, self._database.meta(_CAST), rows, size=64)

    def chapter_revisions(self, chapter_ids: Sequence[int]) -> dict[int, int]:
        """Return for each of these chapters a number that grows whenever what `facts_of` gives for it changes."""
        with self._database.reading() as connection:
            found = fact_store.read_revisions(connection, [*chapter_ids, ABOUT_ENTITIES])
        return {key: max(found.get(key, 0), found.get(ABOUT_ENTITIES, 0)) for key in chapter_ids}

    def close(self) -> None:
        """Close the graph's backend, if it was opened."""
        if self._adapter:
            self._adapter.close()

    def _update_graph(self, adapter: GraphAdapter, since: int | None, revision: int) -> None:
        """Write to the graph the chapters that changed after revision `since`, or all of them if that is None.

        `revision` was read before the facts are. If they change meanwhile, the note is behind, and never ahead.
        """
        with self._database.reading() as connection:
            changed = fact_store.changed_since(connection, since or 0)
            if since is not None and ABOUT_ENTITIES in changed:  # That may change the facts of any chapter.
                since, changed = None, fact_store.changed_since(connection, 0)
            facts = self._facts(connection, changed, staged=False)
        stamp = secrets.token_hex(8)
        adapter.write(facts, drop=None if since is None else changed, stamp=stamp)
        self._database.put_meta(self._note, {"graph": [stamp, *self._grading], "revision": revision})

    def _facts(
        self, connection: Connection, chapter_ids: Sequence[int], *only: ColumnElement[bool], staged: bool
    ) -> dict[int, list[Fact]]:
        facts: dict[int, list[Fact]] = {chapter_id: [] for chapter_id in chapter_ids}
        wanted = (kg_proposals.c.chapter_id.in_(chapter_ids), kg_proposals.c.staged == staged, *only)
        for graded in self._proposals(connection, *wanted):
            if graded.status != "rejected":
                facts[graded.proposal.chapter_id].append(graded.fact)
        for chapter_id, fact in self._authors_facts(connection, kg_author_facts.c.chapter_id.in_(chapter_ids)):
            facts[chapter_id].append(fact)
        if fact_store.BEFORE_THE_STORY in facts:
            for sheet in self._content.load_json(get_meta(connection, _CAST)):
                facts[fact_store.BEFORE_THE_STORY] += cast_facts(Character(**sheet))
        return facts

    def _accepted(self, *wanted: ColumnElement[bool]) -> list[fact_store.GradedProposal]:
        with self._database.reading() as connection:
            return self._proposals(connection, ~kg_proposals.c.staged, *wanted)

    def _proposals(self, connection: Connection, *wanted: ColumnElement[bool]) -> list[fact_store.GradedProposal]:
        found = fact_store.read_proposals(connection, self._settings, *wanted)
        return _as_decided(found, self._entity_decisions(connection))

    def _authors_facts(self, connection: Connection, wanted: ColumnElement[bool]) -> list[tuple[int, Fact]]:
        found = list(fact_store.read_author_facts(connection, wanted))
        decided = self._entity_decisions(connection) if found else EntityDecisions()
        return [(chapter_id, now) for chapter_id, fact in found if (now := decided.fact(fact))]

    def _entity_decisions(self, connection: Connection) -> EntityDecisions:
        statements = fact_store.read_entity_decisions(connection)
        return EntityDecisions(statements, self._names_on_sheets(get_meta(connection, _CAST)) if statements else ())

    def _names_on_sheets(self, cast: ContentRef | None) -> set[str]:
        sheets = self._content.load_json(cast) if cast else ()
        return {name for sheet in sheets for name in (sheet["name"], *sheet["aliases"])}

    def on_story(self, connection: Connection, entry: Entry) -> None:
        """Apply a journal entry that changes the story files: take the new cast, and mark the chapters that moved."""
        if cast := entry["refs"].get("character_sheets"):
            decided = {each.entity_name for each in fact_store.read_entity_decisions(connection)}
            if decided and decided & (self._names_on_sheets(get_meta(connection, _CAST)) ^ self._names_on_sheets(cast)):
                fact_store.mark_changed(connection, [ABOUT_ENTITIES])
            set_meta(connection, _CAST, cast)
            fact_store.mark_changed(connection, [fact_store.BEFORE_THE_STORY])
        if outline := entry["refs"].get("act_outlines"):
            old, new = get_meta(connection, _ORDER) or [], [entry["id"] for entry in self._content.load_json(outline)]
            moved = {chapter_id for index, chapter_id in enumerate(old) if new[index : index + 1] != [chapter_id]}
            fact_store.mark_changed(connection, moved | (set(new) - set(old)) if old else ())
            set_meta(connection, _ORDER, new)

    def on_series(self, connection: Connection, entry: Entry) -> None:
        """Apply a journal entry that starts a sequel: the earlier book's final facts hold before the story."""
        facts = self._content.load_json(entry["facts"])
        if rows := [{"id": each["id"], "chapter_id": each["chapter_id"], "statement": each} for each in facts]:
            connection.execute(insert(kg_author_facts).prefix_with("OR REPLACE"), rows)
        fact_store.mark_changed(connection, [fact_store.BEFORE_THE_STORY])

    def on_accepted(self, connection: Connection, entry: Entry) -> None:
        """Apply a journal entry that accepts a chapter: its proposals replace those stored for it."""
        proposals = [Proposal(**proposal) for proposal in self._content.load_json(entry["proposals"])]
        fact_store.store_proposals(connection, entry["chapter_id"], proposals, staged=False)


def _as_decided(
    graded: Iterable[fact_store.GradedProposal], decided: EntityDecisions
) -> list[fact_store.GradedProposal]:
    return [
        each if now is each.proposal else replace(each, proposal=now)
        for each in graded
        if (now := decided.statement(each.proposal))
    ]


def cast_facts(character: Character) -> Iterator[Fact]:
    """Yield the facts that a character sheet states: that the person exists, and their aliases."""
    person = Entity("Character", character.name)
    yield Fact(fingerprint(person.id), person, APPEARS_IN, None, THE_CAST, START)
    for alias in character.aliases:
        yield Fact(fingerprint(person.id, alias), person, ALSO_CALLED, Entity("Character", alias), None, START)
