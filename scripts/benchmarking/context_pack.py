"""Time the building of a context pack in a large book, and in one a tenth of its size.

The large book has 1,000 chapters of four 800-word scenes, 20,000 entities, 100,000 facts and 5,000 lore entries. A
fifth of the facts are about the five people whom the timed scenes are about, so their history grows with the book.
"""

import gc
import random
import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from core.context.pack import build_pack
from core.llm.tokens import estimate_tokens
from core.operations.new import Brief, new_book
from core.project import Project, open_project
from core.story.book_size import BookSize
from core.story.chapter import Chapter
from core.story.facts import Entity, Proposal
from core.story.lore import LoreEntry
from core.story.position import END
from tests.support.novelist import filler
from tests.support.shelf import accept_chapter, card, proposal

CHAPTERS = 1_000
ENTITIES, FACTS, LORE = 20, 100, 5  # To a chapter.
OPENINGS, LATER_PACKS = 9, 4
_SYLLABLES = [first + second for first in "bdfgklmnprstvz" for second in "aeiou"]
_RELATIONS = {"Item": "OWNS", "Location": "LOCATED_IN", "Character": "LOVES", "Event": "KNOWS_ABOUT"}


def entity(index: int) -> Entity:
    """Make up the entity with that index."""
    name = "".join(_SYLLABLES[index // len(_SYLLABLES) ** place % len(_SYLLABLES)] for place in range(3)).title()
    return Entity(("Character", "Item", "Location", "Event")[index % 4], name)


def chapter_facts(number: int, dice: random.Random) -> list[Proposal]:
    """Make a chapter's facts. Each new entity gets one, and the rest join entities already known."""
    known, facts = number * ENTITIES, {}
    while len(facts) < FACTS:
        target = entity(known - 1 - len(facts) if len(facts) < ENTITIES else dice.randrange(known))
        subject = entity(4 * dice.randrange(5 if dice.random() < 0.2 else known // 4))
        if subject != target:
            fact = proposal(number, dice.randint(1, 4), subject, _RELATIONS[target.type], target)
            facts[fact.id] = fact
    return list(facts.values())


def fill(root: Path, chapters: int) -> None:
    """Make a book with that many chapters, and their facts and lore."""
    dice = random.Random(1)
    new_book(root, Brief("A benchmark.", shape=BookSize(chapters + 1, 4, 800)))
    with open_project(root) as project:
        entries = [
            LoreEntry(id=str(n), title=entity(3 * n).name, content_md=filler(60, n)) for n in range(LORE * chapters)
        ]
        project.lore.save_many(lambda _: entries)
        for number in range(1, chapters + 1):
            names = [" ".join(entity(dice.randrange(number * ENTITIES)).name for _ in range(10)) for _ in range(4)]
            scenes = [f"{filler(790, (number, place))}\n\n{named}." for place, named in enumerate(names)]
            accept_chapter(project, number, scenes, filler(100, number), chapter_facts(number, dice))
        project.memory.before(chapters + 1, lambda parts: filler(250, parts))
        entities = len(project.canon.graph().get_entities(END))
        project.recall.find("salt", 1, None, 1)
    counts = f"{entities:,} entities, {chapters * FACTS:,} facts and {len(entries):,} lore entries"
    print(f"Made {chapters:,} chapters with {counts}", file=sys.stderr)


def time_pack(project: Project, chapters: int, seed: int) -> float:
    """Time the pack for the next chapter's first scene, which names three main people and six other things."""
    dice = random.Random(seed)
    people = tuple(entity(4 * index).name for index in dice.sample(range(5), 3))
    beats = [f"They argue over {entity(dice.randrange(chapters * ENTITIES)).name} by the pier." for _ in range(6)]
    cards = [card(chapters + 1, place, people, beats, 800) for place in range(1, 5)]
    started = time.perf_counter()
    material = project.sources.for_scene(project.story.load(), Chapter(chapters + 1, chapters + 1, ()), cards, 1, None)
    pack = build_pack(material, 32_000, estimate_tokens)
    seconds = time.perf_counter() - started
    assert all(pack.sections[name] for name in ("summaries", "facts", "recent"))
    return seconds


def context_rows(folder: Path, chapters: int = CHAPTERS) -> Iterator[tuple[str, str, str]]:
    """Make the two books in `folder`, and yield the table's rows for their packs."""
    sizes = {folder / f"context_{size}": size for size in (chapters, chapters // 10)}
    first, later = {size: [] for size in sizes.values()}, {size: [] for size in sizes.values()}
    for root, size in sizes.items():
        fill(root, size)
    for opening in range(OPENINGS):
        for root, size in sizes.items():
            gc.collect()
            with open_project(root) as project:
                first[size].append(time_pack(project, size, opening))
                later[size] += [time_pack(project, size, 100 * (opening + 1) + seed) for seed in range(LATER_PACKS)]
    for label, target, times in (("The first context pack", "≤ 2", first), ("A later pack", "≤ 2", later)):
        large, small = (1_000 * statistics.median(each) for each in times.values())
        yield f"{label} at full size ÷ at a tenth", target, f"{large / small:.2f} ({large:.0f} ms ÷ {small:.0f} ms)"
