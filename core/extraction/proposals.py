"""Turn what a model found in a scene into proposals, each with a located quote and a computed confidence."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from core.extraction.cast_corrections import AuthorOverrides, name_pair
from core.extraction.scene_cast import (
    NameMerge,
    alias_proposals,
    appearance_proposals,
    are_told_apart,
    find_person_names,
    find_scene_cast,
    first_mentions,
    make_proposal,
    merges_by_form,
)
from core.knowledge import confidence
from core.knowledge.confidence import Rating
from core.knowledge.evidence import Evidence, find_evidence
from core.knowledge.fact_validity import DISPUTABLE, disputes
from core.knowledge.name_forms import without_article
from core.knowledge.name_index import NameIndex
from core.knowledge.values import normalise_value, values_in
from core.languages.en import fact_words as english
from core.languages.zh import fact_words as chinese
from core.story.chapter import Scene
from core.story.facts import Claim, Entity, Fact, Proposal, Sighting
from core.story.relations import HAPPENED, NAMING, RELATIONS, EntityType, describe_fact, spell_relation
from core.text.words import fold, folded_words, unspaced_count

_SHORTEST_WORD = 3


@dataclass(frozen=True)
class ExtractionReply:
    """What a model found in a passage. `withdrawn` are the facts and guesses, shown to it, that the text denies."""

    sightings: Sequence[Sighting] = ()
    claims: Sequence[Claim] = ()
    withdrawn: Sequence[Fact] = ()


@dataclass
class ProposalBuilder:
    """Checks one reply about these `paragraphs` of a scene against the text, and builds its proposals.

    `facts` are those that hold when the passage opens. `earlier` are the scenes whose prose the model was shown in
    place of their facts, each with those facts.
    """

    chapter_id: int
    scene: Scene
    paragraphs: Collection[int]
    known: NameIndex
    facts: Sequence[Fact]
    overrides: AuthorOverrides
    reply: ExtractionReply
    earlier: Sequence[tuple[Scene, Sequence[Proposal]]] = ()
    _entities: dict[str, Entity] = field(default_factory=dict)
    _with_new: tuple[list[Entity], NameIndex] | None = None

    def proposals(self) -> list[Proposal]:
        """Build the proposals for the model's facts, and for the names in the scene as it read them."""
        sightings = sorted(self.reply.sightings, key=lambda each: -len(each.name))
        sighted = [
            (self._entity(each.name, each.type, is_typed=True), each)
            for each in sightings
            if without_article(each.name)
        ]
        merges = [merge for entity, each in sighted if (merge := self._merge(entity, each.same_as))]
        facts = self._facts({self._entity(each.name, each.type) for _, each in sighted if self._scene_has(each.called)})
        # A new thing with a common name, such as "door", enters the canon only through a fact about it.
        used = {end for found in facts for end in _entities_of(found)} | {end for merge in merges for end in merge[:2]}
        new = [entity for entity in dict.fromkeys(self._entities.values()) if entity not in self.known.identities]
        new = [each for each in new if each in used or each.type == "Character" or not each.name[0].islower()]
        named = first_mentions(self.scene, self.known.including(new))
        unmerged = [each for each in new if each in named and all(each not in merge[:2] for merge in merges)]
        by_form = alias_proposals(self.chapter_id, self.scene, merges_by_form(unmerged, self.known), named)
        by_model = [
            found.model_copy(update={"statement": found.as_fact().sentence})
            for found in alias_proposals(self.chapter_id, self.scene, merges, named)
        ]
        allowed = [found for found in [*by_form, *by_model] if name_pair(found) not in self.overrides.parted]
        return [*appearance_proposals(self.chapter_id, self.scene, named), *allowed, *facts]

    def small_proposals(self) -> list[Proposal]:
        """Build the proposals for a small model's values, none sure enough to be approved. Rules find the names."""
        found = find_scene_cast(self.chapter_id, self.scene, self.known)
        names = self.known.including(each.subject for each in found)
        for claim in self.reply.claims:
            subject, value = names.resolve(claim.subject), normalise_value(claim.relation, claim.value)
            if subject and value and (at := find_evidence(claim.quote, self.scene, self.paragraphs)):
                named = {names.canonical(each.value) for each in names.mentions(at.text)}
                is_there = names.canonical(subject) in named and value in values_in(claim.relation, at.text)
                rating = confidence.SMALL_MODEL if is_there else confidence.NO_VALUE
                said = {"value": value, "statement": describe_fact(claim.relation, subject.name, value)}
                found.append(
                    make_proposal(self.chapter_id, self.scene, subject, claim.relation, None, at, rating, **said)
                )
        return found

    def _facts(self, called: Collection[Entity]) -> list[Proposal]:
        found: dict[str, Proposal] = {}
        last = 0
        for claim in self.reply.claims:
            at = find_evidence(claim.quote, self.scene, self.paragraphs, last)
            if at and at.paragraph in self.paragraphs and without_article(claim.subject):
                last, new = at.paragraph, self._fact(claim, at, called, list(found.values()))
                found[new.id] = _better(found[new.id], new) if new.id in found else new
        return list(found.values())

    def _fact(self, claim: Claim, at: Evidence, called: Collection[Entity], before: Sequence[Proposal]) -> Proposal:
        relation = spell_relation(claim.relation) or HAPPENED
        rule = RELATIONS.get(relation)
        is_person = not rule and without_article(claim.subject) in self._people
        subject = self._entity(claim.subject, rule.subjects[0] if rule else "Character" if is_person else "Concept")
        is_valued, target = rule is not None and not rule.targets, None
        if rule and rule.targets and without_article(claim.other):
            target = self._entity(claim.other, rule.targets[0])
        elif not rule and without_article(claim.other):
            target = self._found(without_article(claim.other))
        value = claim.value or (claim.other if is_valued else "") or None
        if rule:
            fitted = normalise_value(relation, value or "", exact=True) if is_valued else None
            fits = fitted if is_valued else target and target.type in rule.targets and target != subject
            if fits and subject.type in rule.subjects and relation not in NAMING:
                value = fitted
            else:
                relation = rule.otherwise
        teller = None if claim.told == "narrated" else self.known.resolve(claim.told_by)
        found = make_proposal(
            self.chapter_id,
            self.scene,
            subject,
            relation,
            target,
            at,
            confidence.STATED,
            value=value or (None if target else claim.statement),
            statement=claim.statement.rstrip(".。"),
            told=claim.told,
            told_by="" if claim.told == "narrated" else teller.name if teller else claim.told_by,
        )
        quoted = (key for quote in claim.ends_quoted if (key := self._ended_key(quote, found, before)))
        fact = found.as_fact()
        ends = tuple(key for key in dict.fromkeys([*claim.ends, *quoted]) if key != fact.keyed())
        rating = self._rating(fact, claim, ends, at, called, before)
        return found.model_copy(update={"ends": ends, "confidence": rating.confidence, "reasons": rating.reasons})

    def _rating(
        self,
        fact: Fact,
        claim: Claim,
        ends: Collection[str],
        at: Evidence,
        called: Collection[Entity],
        before: Sequence[Proposal],
    ) -> Rating:
        """Rate a fact by the first check that it fails."""
        if fact.subject.type == "Character" and len(self.known.could_be(claim.subject)) > 1:
            return confidence.AMBIGUOUS
        if not self._is_present(fact.subject, called):
            return confidence.ABSENT
        if not at.exact:
            return confidence.MISQUOTED
        if not fact.narrated:
            # A program that knows nothing of `told` would take an approved `status` or `OWNS` for the truth.
            return confidence.ATTRIBUTED if fact.told_by and fact.relation not in RELATIONS else confidence.REPORTED
        if fact.filed_under not in DISPUTABLE:
            return confidence.STATED
        fact = replace(fact, subject=self.known.canonical(fact.subject))
        sure = (each.as_fact(0, "approved") for each in before if each.confidence >= confidence.SURE)
        rivals = (each for each in [*self.facts, *sure] if disputes(fact, each))
        return confidence.DISPUTED if any(each.keyed() not in ends for each in rivals) else confidence.STATED

    def _is_present(self, subject: Entity, called: Collection[Entity]) -> bool:
        """Whether a fact's subject is in the scene.

        By name, on the scene's card, or by the words that the model says stand for it, such as "she" or "I".

        A word of its name is enough for a thing or an unnamed person. A proper name that nothing has is invented.
        """
        if self._scene_has(subject.name) or self.known.canonical(subject) in self._present:
            return True
        is_proper = subject.type == "Character" and subject.name[0].isupper()
        if subject in called and (subject in self.known.identities or not is_proper):
            return True
        words = _content_words(subject.name)
        return bool(words & self._words) and (not is_proper or subject not in self.known.identities)

    @cached_property
    def _present(self) -> set[Entity]:
        card = self.scene.card
        listed = map(self.known.resolve, (*card.characters, card.viewpoint, card.location) if card else ())
        named = [found.value for found in self.known.mentions(self.scene.text)]
        named += [each for found in self.known.unsure_mentions(self.scene.text) for each in found.value]
        return {self.known.canonical(entity) for entity in (*listed, *named) if entity}

    @cached_property
    def _people(self) -> list[str]:
        """The names in the scene that look like people's, for a subject that the model gave no type."""
        return find_person_names(self.scene.text)

    @cached_property
    def _words(self) -> set[str]:
        return _content_words(self.scene.text)

    @cached_property
    def _folded(self) -> str:
        return f" {' '.join(folded_words(self.scene.text))} "

    def _scene_has(self, phrase: str) -> bool:
        return bool(words := folded_words(phrase)) and f" {' '.join(words)} " in self._folded

    def _entity(self, given: str, kind: EntityType, *, is_typed: bool = False) -> Entity:
        """The known entity of that name, or else a new one. `is_typed` if `kind` is the model's word."""
        name = without_article(given)
        if (key := fold(name)) not in self._entities:
            found = self._found(name)
            is_namesake = is_typed and found and fold(without_article(found.name)) != key and found.type != kind
            self._entities[key] = found if found and not is_namesake else Entity(kind, name)
        return self._entities[key]

    def _found(self, name: str) -> Entity | None:
        """Look a name up among the known entities, and those that the reply has brought in."""
        given = self._entities.get(fold(name))
        return given or self._resolve(name) or self._short_for(name)

    def _resolve(self, name: str) -> Entity | None:
        """Resolve a name, with the new entities so far. The index is built again only when one has been added."""
        new = [entity for entity in self._entities.values() if entity not in self.known.identities]
        if self._with_new is None or self._with_new[0] != new:
            self._with_new = new, self.known.including(new)
        return self._with_new[1].resolve(name)

    def _short_for(self, name: str) -> Entity | None:
        """One of the people who share a name, or the thing that a scene read beside this one gave a fuller name."""
        meant = self.known.could_be(name)
        beside = {end for _, found in self.earlier for each in found for end in _entities_of(each)}
        return (
            meant[0] if meant and (meant[0].type == "Character" or (len(meant) == 1 and meant[0] in beside)) else None
        )

    def _merge(self, alias: Entity, same_as: str) -> NameMerge | None:
        """Make the merge for a name that the model says is another's, if it is fit to be an alias.

        A description such as "the doctor" may be someone else's in the next scene, so it is made no alias.
        """
        known = self._resolve(same_as) if same_as else None
        if not known or known.type != alias.type or known == alias:
            return None
        if alias not in self.known.identities and (alias.name[0].islower() or not self._scene_has(alias.name)):
            self._entities[fold(alias.name)] = known
            return None
        if self.known.canonical(known) == self.known.canonical(alias):
            return None
        if (alias in self.overrides.described or known.name[0].islower()) and known not in self.overrides.described:
            known, alias = alias, known
        is_doubtful = are_told_apart(known, alias) or {known, alias} <= self.overrides.described
        return NameMerge(known, alias, confidence.DIFFERENT if is_doubtful else confidence.BY_MODEL)

    def _ended_key(self, quote: str, ender: Proposal, before: Sequence[Proposal]) -> str | None:
        """The key of the fact that these earlier words told, and that has most to do with the one that ends it."""
        for scene, found in [*reversed(self.earlier), (self.scene, before)]:
            if at := find_evidence(quote, scene):
                told = _content_words(f"{quote} {ender.statement}")
                scores = {
                    each.as_fact().keyed(): (each.evidence_quote == at.text, shared)
                    for each in found
                    if each.paragraph == at.paragraph and each.relation_type not in (*NAMING, HAPPENED)
                    if each.evidence_quote == at.text or _entities_of(each) & _entities_of(ender)
                    if (
                        shared := len(told & _content_words(each.statement) - _content_words(each.entity_name))
                        + (each.relation_type == ender.relation_type)
                    )
                }
                if scores:
                    return max(scores, key=scores.__getitem__)
        return None


def _entities_of(found: Proposal) -> set[Entity]:
    return {found.subject, found.target or found.subject}


def _better(first: Proposal, second: Proposal) -> Proposal:
    """Choose between two proposals of one fact.

    Of equal statements the first is quoted, unless the fact can change back: then the last says how things stand.
    """
    changes = first.relation_type in RELATIONS and RELATIONS[first.relation_type].changes
    is_later = changes and second.paragraph > first.paragraph and second.confidence == first.confidence
    kept = second if is_later or second.confidence > first.confidence else first
    return kept.model_copy(update={"ends": tuple(dict.fromkeys([*first.ends, *second.ends]))})


def _content_words(text: str) -> set[str]:
    words = (word for word in folded_words(text) if len(word) >= _SHORTEST_WORD or unspaced_count(word))
    return set(words) - english.STOP_WORDS - chinese.STOP_WORDS
