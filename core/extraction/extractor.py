"""Read chapters for their facts and their cast, with a model.

Passages are read side by side, a few at a time. Each is shown the facts of all that was read before it, and the prose
of the earlier passages that are read beside it, so that it can end a fact of either.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field

from core.extraction.cast_corrections import AuthorOverrides, CastCorrections, name_pair
from core.extraction.fact_request import (
    RequestContext,
    ScenePassage,
    request_facts,
    request_values,
    spare_room,
    split_into_passages,
)
from core.extraction.proposals import ExtractionReply, ProposalBuilder
from core.extraction.scene_cast import find_new_people
from core.knowledge.canon import Canon
from core.knowledge.confidence import SURE
from core.knowledge.fact_validity import DISPUTABLE, facts_that_hold
from core.knowledge.name_forms import without_article
from core.knowledge.name_index import NameIndex
from core.knowledge.relevance import current_state
from core.llm.asker import Asker
from core.story.chapter import SCENE_BREAK, Chapter
from core.story.facts import Entity, Fact, Proposal, best_proposals
from core.story.position import END, Position
from core.story.relations import ALSO_CALLED, DESCRIBING, NAMING, EntityType, spell_relation
from core.text.words import fold, folded_words

_MOST_EARLIER = 12_000
_FACTS_FOR_EACH = 60


@dataclass(eq=False)
class ChapterToRead:
    """A chapter to extract from, with its proposals, which the extractor updates.

    `changed` has the scenes to read by number, each with its changed paragraphs, or with none to read it all.

    `proposals` are those that stand already, and the reading brings them up to date. `displaced` lost their quotes to
    an edit: a fact that takes the place of one is ended by whatever ended that.
    """

    chapter: Chapter
    asker: Asker
    changed: Mapping[int, Collection[int]]
    proposals: list[Proposal]
    displaced: Sequence[Proposal] = ()


_Part = tuple[ChapterToRead, ScenePassage]


@dataclass
class Extractor:
    """Extracts the facts and names of some chapters. Use each extractor for one call of `read`.

    With `corrects_book`, the model is also asked about the guessed merges of other chapters.
    """

    canon: Canon
    overrides: AuthorOverrides
    notice: Callable[[str], None]
    parallel: int
    corrects_book: bool = False
    corrections: CastCorrections = field(default_factory=CastCorrections)
    """What the model overruled. The chapters that were read are corrected, and the rest of the book is the caller's."""
    _chapters: Sequence[ChapterToRead] = ()
    _people: set[Entity] = field(default_factory=set)

    def read(self, chapters: Sequence[ChapterToRead], pool: ThreadPoolExecutor) -> None:
        """Extract from these chapters, which are in the book's order, and update their `proposals`."""
        self._chapters = chapters
        for group in self._groups():
            replies = [self._send(pool, part, group[:index]) for index, part in enumerate(group)]
            self._retype([reply.result() for reply in replies], group)
            for index, (part, reply) in enumerate(zip(group, replies, strict=True)):
                self._apply_reply(part, reply.result(), group[:index])
            self._apply_corrections()

    def _groups(self) -> Iterator[list[_Part]]:
        """Group the passages to send together. Each has room for the prose of those before it in its group."""
        group: list[_Part] = []
        size = 0
        for each in self._chapters:
            model = each.asker.model
            for number, changed in sorted(each.changed.items()):
                for passage in split_into_passages(each.chapter.scenes[number - 1], changed, each.asker):
                    is_full = not model.small and size > min(_MOST_EARLIER, spare_room(passage, each.asker))
                    if group and (is_full or len(group) == self.parallel):
                        yield group
                        group, size = [], 0
                    group.append((each, passage))
                    size += model.count(passage.text) + 8
        if group:
            yield group

    def _send(self, pool: ThreadPoolExecutor, part: _Part, beside: Sequence[_Part]) -> Future[ExtractionReply]:
        """Start the request for one passage. `beside` are the earlier passages of its group."""
        each, passage = part

        def notice(text: str) -> None:
            self.notice(f"Chapter {each.chapter.number}: {text}")

        names = self._names(part)
        if each.asker.model.small:
            names = names.including(find_new_people(passage.scene.text, names))
            return pool.submit(request_values, passage, names, each.asker, notice)
        named = self._named(part, names)
        words = set(folded_words(passage.text))
        facts = current_state(self._facts_before(part, names, named), named, _FACTS_FOR_EACH)
        facts.sort(key=lambda fact: -round(3 * _word_overlap(fact.sentence, words)))
        context = RequestContext(
            [_describe_entity(entity, names) for entity in named],
            facts,
            [*self._recorded(part), *self._guessed_merges(part, names)],
            f"\n\n{SCENE_BREAK}\n\n".join(earlier.text for _, earlier in beside),
        )
        return pool.submit(request_facts, passage, context, each.asker, notice)

    def _apply_reply(self, part: _Part, reply: ExtractionReply, beside: Sequence[_Part]) -> None:
        """Turn a reply into proposals, which replace those of the passage that it withdraws or retells."""
        each, passage = part
        scene = passage.scene
        given = [name for found in reply.sightings for name in (found.name, found.same_as)]
        given += [name for claim in reply.claims for name in (claim.subject, claim.other, claim.told_by)]
        names = self._names(part, given)
        compared = (claim for claim in reply.claims if spell_relation(claim.relation) in DISPUTABLE)
        subjects = [names.canonical(known) for claim in compared if (known := names.resolve(claim.subject))]
        facts = self._facts_before(part, names, subjects) if subjects else []
        earlier = [(p.scene, [f for f in c.proposals if f.scene == p.scene.number]) for c, p in beside]
        builder = ProposalBuilder(each.chapter.id, scene, passage.wanted, names, facts, self.overrides, reply, earlier)
        if each.asker.model.small:
            each.proposals = best_proposals(builder.small_proposals(), each.proposals)
            return
        self.corrections.parted |= {name_pair(fact) for fact in reply.withdrawn if fact.relation == ALSO_CALLED}
        found = [new for new in builder.proposals() if new.statement or name_pair(new) not in self.corrections.parted]
        merges = (new for new in found if new.relation_type == ALSO_CALLED and new.statement)
        self.corrections.joined |= {name_pair(new) for new in merges if new.confidence >= SURE}
        withdrawn = {fact.id for fact in reply.withdrawn if fact.relation != ALSO_CALLED}
        here = [old for old in each.proposals if old.scene == scene.number and old.paragraph in passage.wanted]
        retold = {_fact_source(new): new.told for new in found}
        gone = [
            old
            for old in here
            if old.id not in self.overrides.judged and old.relation_type not in NAMING
            if old.id in withdrawn or old.by_rules or retold.get(_fact_source(old), old.told) != old.told
        ]
        kept = [old for old in each.proposals if old not in gone]
        recorded = {(*_fact_source(old), old.told) for old in here if old not in gone and old.as_fact().is_worded}
        former = [old for old in [*gone, *each.displaced] if old.scene == scene.number]
        found = [_inherit_key(new, found, former) for new in found if (*_fact_source(new), new.told) not in recorded]
        each.proposals = best_proposals(found, kept)

    def _retype(self, replies: Sequence[ExtractionReply], group: Sequence[_Part]) -> None:
        """Note the guessed people whom the model took for something else more often than for people."""
        votes: dict[Entity, Counter[EntityType]] = {}
        for part, reply in zip(group, replies, strict=True):
            names = self._names(part, [found.name for found in reply.sightings]) if reply.sightings else NameIndex({})
            people = {fold(without_article(each.name)): each for each in names.identities if each.type == "Character"}
            for found in reply.sightings:
                if person := people.get(fold(without_article(found.name))):
                    votes.setdefault(person, Counter({"Character": 0}))[found.type] += 1
        for person, counts in votes.items():
            if (kind := counts.most_common(1)[0][0]) == "Character":
                self._people.add(person)
            elif person not in self._people and self._is_guessed(person):
                self.corrections.retyped[person] = Entity(kind, person.name)

    def _is_guessed(self, person: Entity) -> bool:
        """Whether only rules have taken it for a person, in chapters that this reading may correct."""
        graph, opening = self.canon.graph(), Position(self._chapters[0].chapter.number, 0)
        if not self.corrects_book and person in graph.get_names(person.name, opening).identities:
            return False
        told = (fact for fact in graph.get_history([person], [*DESCRIBING, ALSO_CALLED], END) if not fact.by_rules)
        own = (fact for fact in told if person in (fact.subject, fact.target) and not self.overrides.is_guess(fact))
        return person not in self.overrides.people and not any(own)

    def _apply_corrections(self) -> None:
        if entities := self.corrections.entities:
            known = self.canon.graph().get_identities(entities, END)
            for each in self._chapters:
                each.proposals = best_proposals(
                    self.corrections.applied(each.chapter, each.proposals, self.overrides, known)
                )

    def _facts_read_so_far(self, part: _Part, relations: Callable[[str], bool]) -> list[Fact]:
        """The facts of this reading's chapters, up to the passage. The names in its own scene all count."""
        each, passage = part
        here = (each.chapter.number, passage.scene.number, min(passage.wanted))
        facts = []
        for other in self._chapters[: self._chapters.index(each) + 1]:
            number = other.chapter.number
            before = [
                found
                for found in other.proposals
                if relations(found.relation_type)
                and (number, found.scene, 0 if found.relation_type in NAMING else found.paragraph) < here
            ]
            facts += self.canon.facts_from(before, number) if before else []
        return facts

    def _names(self, part: _Part, more: Sequence[str] = ()) -> NameIndex:
        each, passage = part
        text = "\n".join([passage.scene.text, *self._expected_names(part), *more])
        present = passage.scene.card.characters if passage.scene.card else ()
        names = self.canon.graph().get_names(text, Position(each.chapter.number, 0), present)
        names = names.extended(self._facts_read_so_far(part, NAMING.__contains__))
        if retyped := self.corrections.retyped:
            return names.without(retyped).including(retyped.values())
        return names

    def _expected_names(self, part: _Part) -> list[str]:
        """Whom a pronoun may stand for: the people on the scene's card, or else those of the scene before."""
        each, passage = part
        cards = (scene.card for scene in reversed(each.chapter.scenes[: passage.scene.number]))
        card = next((card for card in cards if card and (card.characters or card.viewpoint)), None)
        return [name for name in (card.viewpoint, *card.characters) if name] if card else []

    def _named(self, part: _Part, names: NameIndex) -> list[Entity]:
        """The known entities that the passage may be about, the people who are expected there first."""
        text = part[1].scene.text
        named = [*map(names.resolve, self._expected_names(part)), *(found.value for found in names.mentions(text))]
        named += [entity for found in names.unsure_mentions(text) for entity in found.value]
        return list(dict.fromkeys(names.canonical(entity) for entity in named if entity))

    def _facts_before(self, part: _Part, names: NameIndex, named: Collection[Entity]) -> list[Fact]:
        each, passage = part
        at = Position(each.chapter.number, passage.scene.number).before
        own = (fact for fact in self.canon.authors_facts(each.chapter.id) if fact.position <= at)
        facts = [*self.canon.graph().get_relevant_facts(named, Position(at.chapter, 0)), *own]
        facts += self._facts_read_so_far(part, lambda relation: relation not in NAMING)
        return facts_that_hold({fact.id: fact for fact in facts}.values(), names.identities)

    def _recorded(self, part: _Part) -> list[Fact]:
        """What a model found in these paragraphs before they changed."""
        each, passage = part
        found = (old for old in each.proposals if old.scene == passage.scene.number and old.paragraph in passage.wanted)
        return [old.as_fact() for old in found if old.statement and old.relation_type not in NAMING]

    def _guessed_merges(self, part: _Part, names: NameIndex) -> list[Fact]:
        """The merges that rules guessed, of names that the passage uses."""
        each, passage = part
        merges = self._facts_read_so_far(part, ALSO_CALLED.__eq__)
        if not (merges or self.corrects_book):
            return []
        used = {found.value for found in names.mentions(passage.text)}
        if self.corrects_book:
            merges += self.canon.graph().get_history(used, [ALSO_CALLED], Position(each.chapter.number, 0))
        settled = self.corrections.parted | self.corrections.joined
        guesses = {name_pair(fact): fact for fact in merges if fact.target in used and self.overrides.is_guess(fact)}
        return [fact for ends, fact in guesses.items() if ends not in settled]


def _describe_entity(entity: Entity, names: NameIndex) -> str:
    others = sorted(alias.name for alias, root in names.identities.items() if root == entity != alias)
    return f"{entity.name} ({entity.type}{'; also ' * bool(others)}{', '.join(others)})"


def _word_overlap(sentence: str, words: Collection[str]) -> float:
    """How much of a fact a passage has the words for. It is likelier to end one that it speaks of."""
    own = folded_words(sentence)
    return sum(word in words for word in own) / max(1, len(own))


def _fact_source(found: Proposal) -> tuple[object, ...]:
    return found.subject, found.relation_type, found.target, found.evidence_quote


def _inherit_key(new: Proposal, found: Sequence[Proposal], former: Sequence[Proposal]) -> Proposal:
    """Give a fact that rewords exactly one former fact its key, so that whatever ended that ends this."""
    source = _fact_source(new)
    was = [each for each in former if _fact_source(each) == source]
    if len(was) == 1 and sum(_fact_source(each) == source for each in found) == 1 and new.relation_type not in NAMING:
        return new.model_copy(update={"key": was[0].as_fact().keyed()})
    return new
