"""Gather what a sequel takes from the book before it. That book is read from a copy, and so is never changed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from core.advice import advice
from core.errors import InputError, SagaError
from core.knowledge.fact_store import BEFORE_THE_STORY
from core.knowledge.fact_validity import is_death
from core.llm.book_prompts import BookPrompts, override_path
from core.operations.open_book import open_copy
from core.operations.threads import secrets
from core.progress import Progress
from core.project import Project
from core.storage.files import make_folder, write_atomically
from core.storage.journal_lines import JOURNAL
from core.storage.links import require_contained
from core.story.base import fingerprint
from core.story.chapter import Chapter
from core.story.facts import Entity, Fact, Statement
from core.story.lore import LoreEntry
from core.story.plan import Character, PlannedThread, Story
from core.story.position import END, Location
from core.story.relations import ALSO_CALLED, APPEARS_IN, NAMING
from core.story.series import EarlierBook, EarlierChapter
from core.sync.edits import apply_edits
from core.text.paragraphs import join_paragraphs, sentences
from core.text.words import fold, length

_VOICE = ("author", "genre", "style", "point_of_view", "tense", "world_rules", "voice_sample")
_SUMMARY_WORDS, _CLOSING_WORDS, _SAMPLE_WORDS = 300, 150, 250
_MOST_DEAD = 20


@dataclass(frozen=True)
class Inheritance:
    """What a sequel starts from. `bible` has values for its blanks, and `unconfirmed` counts the facts left behind."""

    books: Sequence[EarlierBook]
    language: str
    bible: Mapping[str, Any]
    locked: Sequence[str]
    cast: Sequence[Character]
    lore: Sequence[LoreEntry]
    unreached_lore: Sequence[str]
    facts: Sequence[Statement]
    unconfirmed: int
    prompts: Sequence[tuple[str, str]]
    threads: Sequence[PlannedThread]

    def fill(self, story: Story) -> Story:
        """Add the voice, the cast and the open threads to a new story. What the author has given for it stays."""
        taken = {name: value for name, value in self.bible.items() if not getattr(story.bible, name)}
        locked = (*story.bible.locked, *(name for name in self.locked if name in taken))
        given, cast = {fold(each.name): each for each in story.cast}, []
        for sheet in self.cast:
            new = next((given.pop(key) for key in map(fold, (sheet.name, *sheet.aliases)) if key in given), None)
            changes = new.model_dump(exclude_defaults=True, exclude={"name", "aliases"}) if new else {}
            cast.append(sheet.model_copy(update=changes))
        bible = story.bible.model_copy(update={**taken, "locked": locked})
        return story.model_copy(
            update={"bible": bible, "cast": (*given.values(), *cast), "threads": tuple(self.threads)}
        )

    def store(self, project: Project) -> None:
        """Store all but the story in the new book."""
        for name, text in self.prompts:
            if not (file := project.root / override_path(name)).exists():
                make_folder(file.parent)
                write_atomically(file, text.encode())
        project.series.start(self.books, [each.model_dump(mode="json") for each in self.facts])
        project.lore.save_many(lambda _: self.lore)

    def report(self) -> dict[str, Any]:
        """Say what was taken, in the form of `--json`."""
        return {
            "books": [{"location": b.place(), "title": b.title, "chapters": len(b.chapters)} for b in self.books],
            "characters": len(self.cast),
            "lore": len(self.lore),
            "lore_disabled": list(self.unreached_lore),
            "facts": sum(each.relation_type not in NAMING for each in self.facts),
            "facts_unconfirmed": self.unconfirmed,
            "prompts": [name for name, _ in self.prompts],
            "threads": [each.name for each in self.threads],
        }


def read_inheritance(earlier: Path, root: Path) -> Inheritance:
    """Read the book in `earlier`, with its unsynced edits, for the sequel that is to be started in `root`."""
    require_contained(earlier)
    if not (earlier / JOURNAL).is_file():
        raise InputError(
            f"There is no book in {earlier.resolve()}." + advice(" Give --after the folder of the earlier book.")
        )
    if root.resolve().is_relative_to(earlier.resolve()):
        raise InputError(
            f"{root.resolve()} is in the earlier book's folder. Name a folder outside it for the new book."
        )
    try:
        with open_copy(earlier.resolve()) as project:
            apply_edits(project, Progress())
            return _inheritance(project, earlier.resolve().name)
    except SagaError as error:
        raise InputError(f"The earlier book in {earlier.resolve()} cannot be used. {error}") from error


def _inheritance(project: Project, folder_name: str) -> Inheritance:
    story, before = project.story.load(), project.series.books()
    versions = [(slot.number, project.chapters.version(slot)) for slot in project.chapters.slots() if slot.version]
    if not versions:
        raise InputError("It has no chapter yet. Write or import it first.")
    chapters = [project.chapters.read(version, number) for number, version in versions]
    stored = (
        EarlierChapter(number=number, title=version.title, scenes=tuple(scene.text for scene in chapter.scenes))
        for (number, version), chapter in zip(versions, chapters, strict=True)
    )
    book = EarlierBook(number=len(before) + 1, title=story.bible.title or folder_name, chapters=tuple(stored))
    graph = project.canon.graph()
    holding, names = [each for each in graph.get_facts(END) if each.relation not in NAMING], graph.get_entities(END)
    facts = [each for each in holding if each.confirmed]
    sources = {each.id: each.source for each in project.decisions.statements() if each.source}
    dead = [each.subject for each in facts if is_death(each)]
    dead_names = {name for each in dead for name in (each.name, *names.get(each, ()))}
    cast = [_sheet(each, each.name in dead_names, story.bible.language) for each in story.cast]
    cast.sort(key=lambda each: bool(each.arc))
    bible = {name: getattr(story.bible, name) for name in _VOICE}
    gap = "" if story.bible.language.endswith("Chinese") else " "
    bible["voice_sample"] = bible["voice_sample"] or _sample(chapters[0], gap)
    bible["previously"] = _ending(project, book, chapters[-1], dead, gap)
    lore, last = project.lore.entries(), chapters[-1].number
    unreached = {each.id: each.title for each in lore if each.enabled and (each.from_chapter or 0) > last}
    ungated = ({"from_chapter": None, "enabled": each.enabled and each.id not in unreached} for each in lore)
    return Inheritance(
        books=[*before, book],
        language=story.bible.language,
        bible=bible,
        locked=story.bible.locked,
        cast=cast,
        lore=[each.model_copy(update=changes) for each, changes in zip(lore, ungated, strict=True)],
        unreached_lore=list(unreached.values()),
        facts=[
            *_names(names, cast, book),
            *(_statement(each, n, sources.get(each.id) or _source(each, book)) for n, each in enumerate(facts, 1)),
        ],
        unconfirmed=len(holding) - len(facts),
        prompts=BookPrompts.load(project.root).overrides,
        threads=_open_threads(project, story),
    )


def _open_threads(project: Project, story: Story) -> list[PlannedThread]:
    """Carry on the planned threads that never came out, each known to those who knew it by the end.

    Their clues stay behind, since those belong to the earlier book's chapters.
    """
    knowing = {each["name"]: tuple(one["name"] for one in each["known_to"]) for each in secrets(project)}
    plans = (each.plan for each in project.threads.threads(story) if each.plan and each.is_open)
    return [
        plan.model_copy(update={"known_to": knowing.get(plan.name, ()), "learns": (), "clues": (), "reveal": "later"})
        for plan in plans
    ]


def _sheet(sheet: Character, is_dead: bool, language: str) -> Character:
    """Carry a sheet over. Its want and arc were the earlier book's, and planning gives the living new ones."""
    death = "在本书开始前已经死去。" if language.endswith("Chinese") else "Dead before this book begins."
    return sheet.model_copy(update={"want": "", "arc": death if is_dead else ""})


def _names(names: Mapping[Entity, Sequence[str]], cast: Sequence[Character], book: EarlierBook) -> Iterator[Statement]:
    """State who and what is known, and each alias. What a sheet says is left to it, for the author to edit."""
    on_sheets = {name: sheet.name for sheet in cast for name in (sheet.name, *sheet.aliases)}
    for entity, aliases in names.items():
        own = on_sheets.get(entity.name) if entity.type == "Character" else None
        if not own:
            yield _statement(Fact(entity.id, entity, APPEARS_IN, None, book.title, END), 0, book.place())
        for alias in (each for each in aliases if not own or on_sheets.get(each) != own):
            fact = Fact(f"{entity.id}:{alias}", entity, ALSO_CALLED, Entity(entity.type, alias), None, END)
            yield _statement(fact, 0, book.place())


def _source(fact: Fact, book: EarlierBook) -> str:
    is_in_prose = fact.authority != "author" and fact.paragraph
    return book.place(Location(*fact.position, fact.paragraph) if is_in_prose else None)


def _statement(fact: Fact, order: int, source: str) -> Statement:
    """State a fact as holding before the story."""
    return Statement(
        id=fingerprint("earlier", fact.id),
        entity_type=fact.subject.type,
        entity_name=fact.subject.name,
        relation_type=fact.relation,
        target_type=fact.target.type if fact.target else None,
        target_entity=fact.target.name if fact.target else None,
        value=fact.value,
        chapter_id=BEFORE_THE_STORY,
        scene=0,
        paragraph=order,
        evidence_quote=fact.quote,
        flashback=fact.flashback and not is_death(fact),
        statement=fact.statement,
        told=fact.told,
        told_by=fact.told_by,
        source=source,
    )


def _ending(project: Project, book: EarlierBook, last: Chapter, dead: Sequence[Entity], gap: str) -> str:
    """Tell how a book ended, from what is on its pages. Its plan is left out, since that may hold secrets."""
    summaries = sorted(project.memory.before(last.number + 1), key=lambda each: each.chapters[0])
    told = [sentence for each in summaries if each.text for sentence in sentences(each.text)]
    closing = [sentence for _, text in last.paragraphs() for sentence in sentences(text)]
    parts = {
        "Towards its end": gap.join(_opening(told[::-1], _SUMMARY_WORDS)[::-1]),
        "Its last words": gap.join(_opening(closing[::-1], _CLOSING_WORDS)[::-1]),
        "Dead by then": ", ".join(each.name for each in dead[-_MOST_DEAD:]),
    }
    lines = (f"{label}: {text}" for label, text in parts.items() if text)
    return "\n".join([f"This book follows “{book.title}”.", *lines])


def _sample(chapter: Chapter, gap: str) -> str:
    """Take a chapter's first paragraphs or, if the very first is too long, its first sentences."""
    texts = [text for _, text in chapter.paragraphs()]
    first = [sentence for text in texts[:1] for sentence in sentences(text)]
    return join_paragraphs(_opening(texts, _SAMPLE_WORDS)) or gap.join(_opening(first, _SAMPLE_WORDS))


def _opening(texts: Sequence[str], words: int) -> list[str]:
    """Take the first texts that fit in so many words."""
    taken = []
    for text in texts:
        if (words := words - length(text)) < 0:
            break
        taken.append(text)
    return taken
