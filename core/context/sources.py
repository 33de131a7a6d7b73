"""Gather what a scene's prompt may hold. Everything is read as it stood when that scene opens."""

from collections.abc import Iterator, Sequence
from itertools import islice

from core.book.chapters import Chapters
from core.context.pack import Dropped, Item, Material
from core.context.prompt_items import (
    bible_items,
    direction_items,
    fact_item,
    lore_item,
    paragraph_items,
    passage_item,
    sheet_item,
    thread_item,
    voice_items,
)
from core.context.recall import Recall
from core.context.summaries import Memory
from core.knowledge.canon import Canon
from core.knowledge.fact_validity import facts_that_hold, is_death
from core.knowledge.graph import GraphService
from core.knowledge.name_index import NameIndex
from core.knowledge.relevance import current_state
from core.llm.embeddings import Embedder
from core.lorebook.entries import Lorebook
from core.story.chapter import Chapter
from core.story.facts import Entity, Fact
from core.story.plan import Character, SceneCard, Story
from core.story.position import Position
from core.story.relations import ALSO_CALLED, STATUS
from core.story.threads import Thread, most_pressing
from core.text.words import TOKENS_A_WORD

_PEOPLE_IN_A_PLAN = 12
_MAIN_CAST = 24
_FACTS_FOR_EACH, _MOST_FACTS = 12, 48
_LOOK_BACK = 48
"""How many of an entity's latest free facts are read, to find those that are no events and are not ended."""
_RECALL_CANDIDATES = 24


class Sources:
    """Gathers the material for context packs."""

    def __init__(self, chapters: Chapters, canon: Canon, memory: Memory, lore: Lorebook, recall: Recall) -> None:
        self._chapters = chapters
        self._canon = canon
        self._memory = memory
        self._lore = lore
        self._recall = recall

    def for_scene(
        self,
        story: Story,
        chapter: Chapter,
        cards: Sequence[SceneCard],
        number: int,
        embedder: Embedder | None,
        *,
        anew: bool = False,
    ) -> Material:
        """Gather the material for writing a scene.

        `chapter` holds the scenes written so far. Scene `number` is scanned for names and lore, but not shown.

        `anew` if they are to replace the accepted chapter, whose facts are then left out.
        """
        card, at = cards[number - 1], Position(chapter.number, number).before
        before = Chapter(chapter.id, chapter.number, chapter.scenes[: number - 1])
        previous = before if before.scenes else next(self._chapters.backwards_from(chapter.number), before)
        nearby = [*previous.scenes[-1:], *chapter.scenes[number - 1 : number]]
        scanned = "\n\n".join([card.text, *(scene.text for scene in nearby)])
        topic = "\n\n".join([card.text, *(scene.text for scene in chapter.scenes[number - 1 : number])])
        lore, left_out = self._triggered(scanned, chapter.number)
        recalled = self._recall.find(card.text, chapter.number, embedder, _RECALL_CANDIDATES, rare_only=True)
        return Material(
            bible=bible_items(story.bible),
            voice=voice_items(story.bible),
            direction=direction_items(story, chapter.number),
            summaries=self._summaries(chapter.number),
            facts=self._people_and_facts(story, scanned, topic, card.characters, at, chapter if anew else None),
            lore=lore,
            recalled=[passage_item(passage) for passage in recalled],
            earlier=lambda: self._earlier(chapter.number),
            this_chapter=paragraph_items(before),
            chapter_tokens=int(TOKENS_A_WORD * sum(card.target_length for card in cards[:-1])),
            left_out=left_out,
        )

    def for_planning(
        self, story: Story, number: int, topic: str, cast: Sequence[str], threads: Sequence[Thread]
    ) -> Material:
        """Gather the material for outlining a chapter about `topic`.

        Of the prose, that needs only the end of the chapter before. Of the `threads`, it has those that were only
        found in the prose: the planner is shown the planned ones in full.
        """
        people = self._people_and_facts(story, topic, topic, cast, Position(number, 0))
        found = [thread_item(thread) for thread in most_pressing(each for each in threads if not each.plan)]
        return Material(
            bible=bible_items(story.bible),
            direction=direction_items(story, number),
            summaries=self._summaries(number),
            facts=[*people[:_PEOPLE_IN_A_PLAN], *found, *people[_PEOPLE_IN_A_PLAN:]],
            lore=self._triggered(topic, number)[0],
            earlier=lambda: islice(self._earlier(number), 3),
        )

    def cast_for(self, story: Story, number: int, topic: str) -> list[str]:
        """Who may be in a chapter: those whom `topic` names, then the living cast in the order of their sheets."""
        graph, at = self._canon.graph(), Position(number, 0)
        names = graph.get_names(topic, at)
        named = [
            names.canonical(found.value).name for found in names.mentions(topic) if found.value.type == "Character"
        ]
        dead = {fact.subject.name for fact in _deaths(story, graph, at) if fact.confirmed}
        living = [character.name for character in story.cast[:_MAIN_CAST] if character.name not in dead]
        return list(dict.fromkeys([*named, *living]))[: max(len(named), _PEOPLE_IN_A_PLAN)] or [
            story.cast[0].name if story.cast else "the narrator"
        ]

    def _summaries(self, number: int) -> list[Item]:
        summaries = self._memory.before(number)
        return [Item(summary.label, str(summary), order=(summary.chapters[0],), may_tell=True) for summary in summaries]

    def _triggered(self, text: str, chapter: int) -> tuple[list[Item], list[Dropped]]:
        triggered = self._lore.triggered(text, chapter)
        items = [lore_item(entry, place) for place, entry in enumerate(triggered.entries)]
        return items, [Dropped("structured_layer", title, 0, reason) for title, reason in triggered.left_out]

    def _people_and_facts(
        self, story: Story, text: str, topic: str, present: Sequence[str], at: Position, replaced: Chapter | None = None
    ) -> list[Item]:
        """List the sheets and facts, most needed first.

        Deaths come before even the sheets, since no mistake is worse than forgetting one.

        Of those whom `text` names, only the people `present` and whatever `topic` names have their other facts given.
        """
        graph, own = self._canon.graph(), []
        if replaced:
            own = [f for f in self._canon.facts_of([replaced.id]) if f.authority == "author" and f.position <= at]
            at = Position(at.chapter, 0)
        names = graph.get_names(text, at, present)
        here = [names.canonical(entity) for entity in map(names.resolve, present) if entity]
        named = dict.fromkeys([*here, *_named_in(text, names)])
        known = {
            fact.id: fact
            for fact in [*own, *graph.get_relevant_facts(named, at, free=_LOOK_BACK), *_deaths(story, graph, at)]
        }
        standing = {fact.id for fact in facts_that_hold(known.values(), names.identities)} if own else known.keys()
        facts = [fact for fact in known.values() if fact.id in standing]
        sheets = {Entity("Character", character.name): character for character in story.cast}
        people = []
        merged = sorted(pair for pair in names.identities.items() if pair[0] != pair[1])
        for entity in named:
            aliases = [alias for alias, root in merged if root == entity]
            sheet = next((sheets[name] for name in (entity, *aliases) if name in sheets), None)
            if aliases or (sheet and entity in here):
                people.append(
                    sheet_item(entity.name, [alias.name for alias in aliases], sheet if entity in here else None)
                )
        vital = [fact for fact in facts if fact.filed_under == STATUS]
        in_it = named.keys() if topic == text else {*here, *_named_in(topic, names)}
        others = current_state((fact for fact in facts if fact.filed_under != STATUS), in_it, _FACTS_FOR_EACH)
        own_word = [fact for fact in facts if fact.authority == "author" and fact.relation != ALSO_CALLED]
        shown = (fact for fact in dict.fromkeys([*own_word, *others[:_MOST_FACTS]]) if fact not in vital)
        return [*map(fact_item, vital), *people, *map(fact_item, shown)]

    def _earlier(self, number: int) -> Iterator[Item]:
        for chapter in self._chapters.backwards_from(number):
            yield from reversed(paragraph_items(chapter))


def _named_in(text: str, names: NameIndex) -> list[Entity]:
    return [names.canonical(found.value) for found in names.mentions(text)]


def _deaths(story: Story, graph: GraphService, at: Position) -> list[Fact]:
    """List the deaths among the main cast, named in the scene or not: a model may bring any of them in."""
    cast: Sequence[Character] = story.cast[:_MAIN_CAST]
    known = graph.get_identities([Entity("Character", character.name) for character in cast], at)
    history = graph.get_history(known.keys(), [STATUS], at)
    return [fact for fact in facts_that_hold(history, known, graph.get_endings(history, at)) if is_death(fact)]
