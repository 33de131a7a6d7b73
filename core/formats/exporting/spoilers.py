"""Decide what a story bible may tell someone who has read only to the end of a chapter."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from core.story.facts import Entity, Fact
from core.story.lore import LoreEntry
from core.story.plan import Character
from core.story.position import START
from core.story.relations import ALSO_CALLED
from core.text.mentions import Matcher, longest
from core.text.paragraphs import join_paragraphs, paragraphs, sentence_spans
from core.text.words import fold, folded_words


@dataclass
class Subject:
    """A person, place or thing that has an entry in the story bible, and what the entry says."""

    type: str
    name: str
    aliases: list[str] = field(default_factory=list)
    sheets: list[Character] = field(default_factory=list)
    lore: list[str] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    appearances: list[Fact] = field(default_factory=list)


class SpoilerFilter:
    """Withholds the names that the chapters read so far have not used, and every sentence that has one."""

    def __init__(self, names: Iterable[str], read: Iterable[str], unread: Iterable[str]) -> None:
        matcher = Matcher((name, name) for name in set(names))
        self.met = _used(matcher, read)
        self.later = _used(matcher, unread) - self.met
        self._shown: set[str] = set()
        self._matcher = matcher

    def show(self, names: Iterable[str]) -> None:
        """Allow names that the bible gives although the prose has not."""
        self._shown.update(fold(part) for name in names for part in (name, *name.split()))

    def hides(self, text: str) -> bool:
        """Whether a text has a name that the reader has not met."""
        named = (
            text[found.start : found.end]
            for found in longest(self._matcher.find_all(text))
            if found.value not in self.met
        )
        return any(fold(name) not in self._shown and not name.islower() for name in named)

    def redact(self, text: str) -> str:
        """Remove each sentence that has a name that the reader has not met."""
        kept = ("\n".join(filter(None, map(self._line, block.split("\n")))) for block in paragraphs(text))
        return join_paragraphs(kept)

    def _line(self, line: str) -> str:
        starts = [start for start, _ in sentence_spans(line)]
        sentences = (line[start:end] for start, end in zip(starts, [*starts[1:], None], strict=False))
        return "".join(sentence for sentence in sentences if not self.hides(sentence)).strip()


def names_in(facts: Iterable[Fact], lore: Iterable[LoreEntry]) -> list[str]:
    """List every name in the facts and the lore, with people's first names and surnames."""
    entities = {end for fact in facts for end in (fact.subject, fact.target) if end}
    names = [name for entity in entities for name in (entity.name, *_parts(entity))]
    return names + [name for entry in lore for name in (entry.title, *entry.aliases)]


def is_plain_alias(name: str, alias: str) -> bool:
    """Whether the two names give each other away, as "Mara" and "Mara Voss" do."""
    return bool(set(folded_words(name)) & set(folded_words(alias)) - {"the", "of", "a", "mr", "mrs", "miss"})


def is_untimed_twist(fact: Fact) -> bool:
    """Whether a fact is an alias that could be a twist, and that no chapter is known to reveal.

    An alias on a character's sheet holds from the start, and nothing says when a reader learns of it.
    """
    is_untimed = fact.relation == ALSO_CALLED and fact.position == START
    return is_untimed and fact.target is not None and not is_plain_alias(fact.subject.name, fact.target.name)


def subjects(
    canonical: dict[Entity, Entity], facts: Sequence[Fact], spoiler_filter: SpoilerFilter | None
) -> dict[Entity, Subject]:
    """Make a subject for each canonical entity. With a filter, each goes by a name that the reader has met."""
    names: dict[Entity, list[str]] = defaultdict(list)
    for entity, root in sorted(canonical.items(), key=lambda pair: (pair[0] != pair[1], pair[0])):
        names[root].append(entity.name)
    told = {canonical[end] for fact in facts if fact.position != START for end in (fact.subject, fact.target) if end}
    found = {}
    for root, known in names.items():
        if spoiler_filter:
            known = [name for name in known if name in spoiler_filter.met]
            if not known and root in told:
                is_ahead = root.name in spoiler_filter.later
                known = [part for part in _parts(root) if part in spoiler_filter.met][:1] if is_ahead else [root.name]
            spoiler_filter.show(known)
        if known:
            found[root] = Subject(root.type, known[0], known[1:])
    return found


def told_sheet(sheet: Character, *, is_whole: bool) -> Character:
    """Blank the parts of a character sheet that give the story away.

    `arc` is where secrets are kept. A role such as "traitor", or a want, can spoil the rest of a book, so they are
    shown only if the bible `is_whole`.
    """
    return sheet.model_copy(update=dict.fromkeys(["arc"] if is_whole else ["arc", "role", "want"], ""))


def file_fact(fact: Fact, subject: Subject, target: Subject | None = None) -> None:
    """Add a fact to the entries of both its ends, under the names that those entries have."""
    other = Entity(fact.target.type, target.name) if fact.target and target else None
    fact = replace(fact, subject=Entity(fact.subject.type, subject.name), target=other)
    subject.facts.append(fact)
    if target and target is not subject:
        target.facts.append(fact)


def _parts(entity: Entity) -> list[str]:
    """A person's first name and surname, which prose uses alone."""
    words = entity.name.split() if entity.type == "Character" else []
    return [word for word in words if word.istitle() and word.isalpha() and len(word) > 2 and word != "The"]


def _used(matcher: Matcher[str], texts: Iterable[str]) -> set[str]:
    """Return the names that the texts use. The common noun "hunter" is no use of the name Hunter."""
    return {
        found.value
        for text in texts
        for found in matcher.find_all(text)
        if " " in found.value or found.value.islower() or not text[found.start : found.end].islower()
    }
