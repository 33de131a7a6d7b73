"""Gather what a scene's prompt may hold. Everything is read as it stood when that scene opens."""

from collections.abc import Iterator, Sequence

from core.context.memory import Memory
from core.context.pack import Item, Material
from core.knowledge.canon import Canon
from core.manuscript.chapters import Chapters
from core.story.chapter import SCENE_BREAK, Chapter
from core.story.facts import Entity, Fact
from core.story.plan import Bible, Character, SceneCard, Story
from core.story.position import Position
from core.story.relations import STATUS

_ALWAYS = ("style", "point_of_view", "tense")
_IF_ROOM = ("genre", "premise", "world_rules")
"""The synopsis tells the ending, so a scene sees it only if the author locks it."""

_TOKENS_A_WORD = 1.6
_PEOPLE_IN_A_PLAN = 12


class Sources:
    def __init__(self, chapters: Chapters, canon: Canon, memory: Memory) -> None:
        self._chapters = chapters
        self._canon = canon
        self._memory = memory

    def for_scene(self, story: Story, chapter: Chapter, cards: Sequence[SceneCard], number: int) -> Material:
        """`chapter` holds the scenes written so far; those from `number` on are left out."""
        card, at = cards[number - 1], Position(chapter.number, number).before
        before = Chapter(chapter.id, chapter.number, chapter.scenes[: number - 1])
        scanned = "\n\n".join([card.text, *(scene.text for scene in chapter.scenes[max(0, number - 2) : number])])
        return Material(
            bible=_bible_items(story.bible),
            summaries=self._summaries(chapter.id),
            facts=self._people_and_facts(story, scanned, card.characters, at),
            earlier=lambda: self._earlier(chapter.number),
            this_chapter=_paragraphs(before),
            chapter_tokens=int(_TOKENS_A_WORD * sum(card.target_length for card in cards[:-1])),
        )

    def for_planning(self, story: Story, chapter_id: int, number: int, topic: str) -> Material:
        """For outlining a chapter about `topic`. Of the prose, that needs only the end of the chapter before."""
        return Material(
            bible=_bible_items(story.bible),
            summaries=self._summaries(chapter_id),
            facts=self._people_and_facts(story, topic, self.cast_for(story, number, topic), Position(number, 0)),
            earlier=lambda: (item for item, _ in zip(self._earlier(number), range(3), strict=False)),
        )

    def cast_for(self, story: Story, number: int, topic: str) -> list[str]:
        """Who may be in a chapter: those whom `topic` names, then the living cast in the order of their sheets."""
        graph, at = self._canon.graph(), Position(number, 0)
        names = graph.get_names(topic, at)
        named = [
            names.canonical(found.value).name for found in names.mentions(topic) if found.value.type == "Character"
        ]
        cast = [Entity("Character", character.name) for character in story.cast[: 2 * _PEOPLE_IN_A_PLAN]]
        facts = graph.get_relevant_facts(cast, at)
        dead = {fact.subject for fact in facts if fact.confirmed and (fact.relation, fact.value) == (STATUS, "dead")}
        living = [person.name for person in cast if person not in dead]
        return list(dict.fromkeys([*named, *living]))[: max(len(named), _PEOPLE_IN_A_PLAN)] or [story.cast[0].name]

    def _summaries(self, chapter_id: int) -> list[Item]:
        summaries = self._memory.before(chapter_id)
        return [Item(summary.label, str(summary), order=(summary.chapters[0],)) for summary in summaries]

    def _people_and_facts(self, story: Story, text: str, present: Sequence[str], at: Position) -> list[Item]:
        """A death comes before even the sheets, since no mistake is worse than forgetting one."""
        graph = self._canon.graph()
        names = graph.get_names(text, at, present)
        named = [*filter(None, map(names.resolve, present)), *(found.value for found in names.mentions(text))]
        facts = [_fact_item(fact) for fact in graph.get_relevant_facts(set(named), at)]
        aliases: dict[Entity, list[str]] = {names.canonical(entity): [] for entity in named}
        for entity, root in sorted(names.identities.items()):
            if root in aliases and entity != root:
                aliases[root].append(entity.name)
        sheets = {character.name: character for character in story.cast}
        people = [
            _sheet_item(sheets.get(entity.name) or Character(name=entity.name[:100]), others)
            for entity, others in aliases.items()
            if entity.name in sheets or others
        ]
        vital = [item for item in facts if item.order == (1,)]
        return [*vital, *people, *(item for item in facts if item.order != (1,))]

    def _earlier(self, number: int) -> Iterator[Item]:
        for chapter in self._chapters.backwards_from(number):
            yield from reversed(_paragraphs(chapter))


def _bible_items(bible: Bible) -> list[Item]:
    items = []
    for name in dict.fromkeys([*_ALWAYS, *bible.locked, *_IF_ROOM]):
        required, label = name in _ALWAYS or name in bible.locked, name.replace("_", " ")
        if name == "world_rules":
            items += [Item("a world rule", f"A rule of this world: {rule}", required) for rule in bible.world_rules]
        elif value := getattr(bible, name):
            items.append(Item(f"the {label}", f"{label.capitalize()}: {value}", required))
    return items


def _sheet_item(character: Character, aliases: Sequence[str]) -> Item:
    name = f"{character.name} (also called {', '.join(aliases)})" if aliases else character.name
    parts = (
        character.description,
        character.voice and f"Speech: {character.voice}",
        character.want and f"Wants: {character.want}",
    )
    return Item(f"the sheet of {character.name}", f"- {name}: {' '.join(filter(None, parts))}".rstrip(": "), order=(0,))


def _fact_item(fact: Fact) -> Item:
    marks = ("in the past" if fact.flashback else "", "" if fact.confirmed else "unconfirmed")
    note = f" ({', '.join(filter(None, marks))})" if any(marks) else ""
    return Item(fact.sentence, f"- {fact.sentence}{note}.", order=(1 if fact.relation == STATUS else 2,))


def _paragraphs(chapter: Chapter) -> list[Item]:
    items = []
    for place, text in chapter.paragraphs():
        opening = "" if place.paragraph > 1 else SCENE_BREAK if place.scene > 1 else f"[Chapter {chapter.number}]"
        items.append(Item(str(place), f"{opening}\n\n{text}".lstrip(), order=tuple(place)))
    return items
