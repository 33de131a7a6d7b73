"""Find the names in a chapter that is being edited, and say what is known of one at that point of the story."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.knowledge.name_index import NameIndex
from core.operations.editor_text import lay_out
from core.project import Project
from core.story.chapter import Chapter
from core.story.facts import Entity, Fact
from core.story.lore import LoreEntry
from core.story.position import Position
from core.story.relations import NAMING
from core.sync.scene_matching import match_scenes
from core.text.comments import Span
from core.text.mentions import Matcher
from core.text.paragraphs import paragraphs

_MOST_FACTS = 6


@dataclass(frozen=True)
class NameInText:
    """A name, and whom or what it stands for as of a `scene` of the saved chapter."""

    span: Span
    entity: Entity
    scene: int


@dataclass(frozen=True)
class KnownSoFar:
    """The gist of an entity's sheet and lore, and the facts that matter most of those that hold at a position."""

    aliases: list[str]
    role: str
    gist: str
    facts: list[Fact]
    has_more: bool


def find_names(project: Project, number: int, text: str) -> Iterator[NameInText]:
    """Yield the names and aliases of the canon and the lorebook. A scene has only those that are known by its end."""
    scenes, graph = lay_out(text).scenes, project.canon.graph()
    entries = _lore_so_far(project, number)
    named = Matcher((name, entry) for entry in entries for name in (entry.title, *entry.aliases))
    for scene, saved in zip(scenes, _saved_scenes(project, number, [each.prose for each in scenes]), strict=True):
        written = text[slice(*scene.span)]
        lore = {found.value.id: found.value for found in named.find_all(written)}.values()
        names = graph.get_names("\n".join([written, *(entry.title for entry in lore)]), Position(number, saved))
        names = _with_lore(names, list(lore))
        for found in names.mentions(written):
            span = Span(scene.span.start + found.start, scene.span.start + found.end)
            yield NameInText(span, names.canonical(found.value), saved)


def known_so_far(project: Project, entity: Entity, at: Position) -> KnownSoFar:
    """Say what is known of an entity by the end of a scene. A sheet's arc and lore's secrets are left out."""
    project.chapters.by_number(at.chapter)
    graph = project.canon.graph()
    names = {entity.name, *(each.name for each in graph.get_identities([entity], at))}
    sheet = next((each for each in project.story.load().cast if each.name in names), None)
    lore = [entry for entry in _lore_so_far(project, at.chapter) if not names.isdisjoint([entry.title, *entry.aliases])]
    gists = paragraphs(sheet.description if sheet else "") or paragraphs(lore[0].public_text if lore else "")
    facts = [fact for fact in graph.get_relevant_facts([entity], at) if fact.relation not in NAMING]
    return KnownSoFar(
        aliases=sorted(names - {entity.name}),
        role=sheet.role if sheet else "",
        gist=gists[0] if gists else "",
        facts=facts[:_MOST_FACTS],
        has_more=len(facts) > _MOST_FACTS,
    )


def _lore_so_far(project: Project, number: int) -> list[LoreEntry]:
    return [entry for entry in project.lore.entries() if entry.enabled and (entry.from_chapter or 0) <= number]


def _with_lore(names: NameIndex, entries: Sequence[LoreEntry]) -> NameIndex:
    added: dict[Entity, Entity] = {}
    for entry in entries:
        root = names.canonical(names.resolve(entry.title) or Entity(entry.type, entry.title))
        added |= {Entity(root.type, name): root for name in (entry.title, *entry.aliases) if not names.resolve(name)}
    return NameIndex(added | names.identities) if added else names


def _saved_scenes(project: Project, number: int, texts: Sequence[str]) -> Iterator[int]:
    """Number each scene as the canon does. Unsaved typing may have added or removed a break."""
    slot = project.chapters.by_number(number)
    saved = project.chapters.read_current(slot) if slot.version else Chapter(0, number, ())
    if len(saved.scenes) == len(texts):
        yield from range(1, len(texts) + 1)
        return
    latest = 0
    for match in match_scenes([saved], {saved.id: texts})[saved.id]:
        yield (latest := max((scene.number for _, scene in match.sources), default=latest))
