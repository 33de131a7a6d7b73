"""Lay out a story bible: the book, an entry for each person, place and thing, the chapters and the plot threads."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from core.formats.exporting.edition import (
    Edition,
    EditionParagraph,
    ParagraphKind,
    Section,
    clean_line,
    language_code,
    prose_paragraphs,
)
from core.formats.exporting.spoilers import Subject
from core.languages.en import bible_labels as english
from core.languages.zh import bible_labels as chinese
from core.story.facts import Fact
from core.story.plan import Bible
from core.story.relations import RELATIONS
from core.story.threads import Thread
from core.text.plural import number_ranges

_ORDER = ("Character", "Location", "Organization", "Item", "Event", "Concept", "Rule")
_LONGEST_QUOTE = 240
_ITEM = re.compile(r"[-*+] +")
_HEADING = re.compile(r"#{1,6} +")


@dataclass(frozen=True)
class BibleContents:
    """What a story bible tells, up to the end of the chapter `through`."""

    through: int
    length: int
    plan: Bible
    subjects: Sequence[Subject]
    chapters: Sequence[tuple[int, str, str]]
    """Number, title and summary."""
    threads: Sequence[Thread]


def bible_edition(contents: BibleContents, title: str, author: str, told: Callable[[str], str]) -> Edition:
    """Lay out a story bible as an edition. `told` returns the part of a description that may be shown."""
    language = contents.plan.language
    writer = _Writer(language_code(language).startswith("zh"), told)
    say = writer.say
    parts = [(say("book"), writer.book(contents.plan, contents.length))]
    for kind in _ORDER:
        subjects = [subject for subject in contents.subjects if subject.type == kind]
        subjects.sort(key=lambda subject: (-len(subject.appearances), subject.name.casefold()))
        parts.append((say(kind), writer.entries(subjects)))
    parts += [(say("story"), writer.chapters(contents.chapters)), (say("threads"), writer.threads(contents.threads))]
    sections = tuple(Section(name, found) for name, paragraphs in parts if (found := tuple(paragraphs)))
    subtitle = say("through", contents.through) if contents.through else say("bible")
    return Edition(title, author, language, sections, subtitle=subtitle, is_novel=False)


class _Writer:
    def __init__(self, is_chinese: bool, told: Callable[[str], str]) -> None:
        self._words = chinese.LABELS if is_chinese else english.LABELS
        self._values = chinese.VALUES if is_chinese else {}
        self._told = told

    def say(self, key: str, *values: object) -> str:
        return self._words[key].format(*values)

    def book(self, plan: Bible, length: int) -> Iterator[EditionParagraph]:
        yield from self._description(plan.premise)
        for name in ("genre", "point_of_view", "tense", "style"):
            yield from self._field(name, self._told(getattr(plan, name)))
        yield from self._field("language", self._words.get(plan.language, plan.language))
        yield from self._field("length", f"{length:,}" if length else "")
        for rule in plan.world_rules:
            yield from self._field("world_rule", self._told(rule))

    def entries(self, subjects: Sequence[Subject]) -> Iterator[EditionParagraph]:
        for subject in subjects:
            yield EditionParagraph(clean_line(subject.name), ParagraphKind.SUBHEADING)
            for text in [*(sheet.description for sheet in subject.sheets), *subject.lore]:
                yield from self._description(text)
            yield from self._field("aliases", self._listed(subject.aliases))
            for sheet, name in product(subject.sheets, ("role", "voice", "want")):
                yield from self._field(name, self._told(getattr(sheet, name)))
            yield from self._facts(subject)
            chapters = sorted({fact.position.chapter for fact in subject.appearances})
            yield from self._field("appears", self._listed(number_ranges(chapters)))
            first = next((fact for fact in subject.appearances[:1] if fact.quote), None)
            yield from self._field("first", _excerpt(first.quote, first.subject.name) if first else "")

    def chapters(self, chapters: Sequence[tuple[int, str, str]]) -> Iterator[EditionParagraph]:
        has_summaries = any(summary for _, _, summary in chapters)
        for number, title, summary in chapters:
            kind = ParagraphKind.SUBHEADING if has_summaries else ParagraphKind.ITEM
            yield EditionParagraph(clean_line(f"({number}) {title}"), kind)
            yield from prose_paragraphs([summary or self.say("no_summary")] * has_summaries)

    def threads(self, threads: Sequence[Thread]) -> Iterator[EditionParagraph]:
        for thread in sorted(threads, key=lambda thread: not thread.is_open):
            state = self.say("open" if thread.is_open else "closed", thread.set_up.chapter, thread.last_chapter)
            yield EditionParagraph(clean_line(self.say("field", thread.name, state)), ParagraphKind.ITEM)

    def _facts(self, subject: Subject) -> Iterator[EditionParagraph]:
        """One line for each well-known relation, as it reads from this end, then the other facts in their own words."""
        lines: dict[str, list[str]] = {}
        plain = [fact for fact in subject.facts if fact.filed_under in RELATIONS and not fact.is_worded]
        for fact in sorted(plain, key=lambda fact: list(RELATIONS).index(fact.relation)):
            is_own = (fact.subject.type, fact.subject.name) == (subject.type, subject.name)
            label = fact.relation if is_own or RELATIONS[fact.relation].mutual else f"{fact.relation} reversed"
            lines.setdefault(label, []).append(self._other_end(fact, is_own))
        for label, values in lines.items():
            yield from self._field(label, self._listed(values))
        for fact in subject.facts:
            if fact not in plain and (said := self._told(fact.sentence)):
                yield EditionParagraph(clean_line(self._dated(said, fact)), ParagraphKind.ITEM)

    def _other_end(self, fact: Fact, is_own: bool) -> str:
        if not is_own:
            return self._dated(fact.subject.name, fact)
        value = fact.value or ""
        return self._dated(fact.target.name if fact.target else self._values.get(value, value), fact)

    def _dated(self, text: str, fact: Fact) -> str:
        if not fact.position.chapter:
            return text
        return self.say("recalled" if fact.flashback else "since", text, fact.position.chapter)

    def _field(self, name: str, value: str) -> Iterator[EditionParagraph]:
        if value := clean_line(value):
            yield EditionParagraph(self.say("field", self.say(name), value), ParagraphKind.ITEM)

    def _listed(self, values: Sequence[str]) -> str:
        return self.say("and").join(values)

    def _description(self, text: str) -> Iterator[EditionParagraph]:
        """Convert a description to paragraphs. Lore is Markdown, and often has lists and headings."""
        for paragraph in prose_paragraphs([self._told(text)]):
            for row in paragraph.text.splitlines():
                if mark := _ITEM.match(row):
                    yield EditionParagraph(row[mark.end() :], ParagraphKind.ITEM)
                else:
                    yield EditionParagraph(f"**{row[mark.end() :]}**" if (mark := _HEADING.match(row)) else row)


def _excerpt(quote: str, name: str) -> str:
    """Cut a long quote to the words around the name."""
    quote = clean_line(quote)
    if len(quote) <= _LONGEST_QUOTE:
        return quote
    start = max(0, min(quote.find(name) - _LONGEST_QUOTE // 2, len(quote) - _LONGEST_QUOTE))
    words = quote[start : start + _LONGEST_QUOTE]
    if start:
        words = "…" + (words.partition(" ")[2] or words)
    return (words.rpartition(" ")[0] or words) + "…" if start + _LONGEST_QUOTE < len(quote) else words
