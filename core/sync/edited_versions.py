"""Make chapter versions from edited text, keeping what was known of the parts that did not change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from core.book.versions import Version
from core.knowledge.canon import cast_facts
from core.knowledge.evidence import closest_evidence, find_verbatim
from core.project import Project
from core.storage.content import ContentManager, ContentRef
from core.storage.files import checksum
from core.story.chapter import Chapter, chapter_identifier, split_chapter
from core.story.facts import Fact, Proposal
from core.story.plan import Character, SceneCard
from core.story.threads import ThreadMove
from core.sync.fact_carryover import (
    SceneFacts,
    carry_over_facts,
    changed_paragraphs,
    naming_facts,
    paragraph_ids,
    scenes_with_facts,
)
from core.sync.scene_matching import SceneMatch, match_scenes
from core.text.comments import comment_spans, without_comments
from core.text.paragraphs import one_line
from core.text.words import length

DISPLACED = "former_facts_ref"
"""Among a version's refs, the facts whose quotes an edit changed, until it is known whether the story changed too."""
_STILL_ALIKE = 0.9


@dataclass(frozen=True)
class LoadedVersion:
    """A version with its prose and its facts."""

    version: Version
    chapter: Chapter
    proposals: list[Proposal]


def displaced_facts(content: ContentManager, version: Version) -> list[Proposal]:
    """Load the facts whose quotes an edit changed, and which no model has judged since."""
    return (
        [Proposal(**each) for each in content.load_json(version.refs[DISPLACED])] if DISPLACED in version.refs else []
    )


def load_version(project: Project, version: Version, number: int = 0) -> LoadedVersion:
    """Load a version's prose and facts. `number` is the chapter's, where locations in it are needed."""
    return LoadedVersion(version, project.chapters.read(version, number), project.chapters.proposals(version))


def versions_from_texts(
    project: Project, before: Sequence[LoadedVersion], texts: Mapping[int, tuple[int, str]], cast: Sequence[Character]
) -> list[LoadedVersion]:
    """Make a version of each new text, with the facts, cards and threads that still stand. Nothing is committed.

    `texts` has each chapter's number and text, by id. `before` has every chapter that text may have come from. A text
    that the chapter has had before is that version again.
    """
    found = match_scenes(
        [old.chapter for old in before], {key: split_chapter(text)[1] for key, (_, text) in texts.items()}
    )
    after, named = list[LoadedVersion](), [fact for character in cast for fact in cast_facts(character)]
    for chapter_id, (number, text) in texts.items():
        if known := project.chapters.version_with_checksum(chapter_id, checksum(text.encode())):
            after.append(load_version(project, known, number))
        else:
            draft = project.content.save_text(text, "draft", chapter_identifier(chapter_id))
            after.append(_edited_version(project, chapter_id, number, draft, found[chapter_id], before, named))
        named += naming_facts(after[-1].proposals, number)
    return after


def retitled_version(project: Project, version: Version, text: str) -> Version:
    """Make the version of a text that differs from this one only in its title. All that was made from it stays."""
    known = project.chapters.version_with_checksum(version.chapter_id, checksum(text.encode()))
    name = chapter_identifier(version.chapter_id)
    draft = known.refs["draft_ref"] if known else project.content.save_text(text, "draft", name)
    made = {"version": draft["version"], "origin": known.origin if known else "edit", "title": split_chapter(text)[0]}
    return version.model_copy(update=made | {"refs": version.refs | {"draft_ref": draft}})


def with_facts(project: Project, version: Version, facts: Sequence[Proposal]) -> Version:
    """Store these as a version's facts, and return the version that has them. Nothing is committed."""
    return _with_stored(project, version, "extracted_relationships", [found.model_dump() for found in facts])


def with_cards(project: Project, version: Version, cards: Sequence[Mapping[str, object]]) -> Version:
    """Do the same for its scene cards, given as data."""
    return _with_stored(project, version, "chapter_plan", cards)


def has_stored_comments(content: ContentManager, version: Version) -> bool:
    """Whether a version's scenes or title hold what its file has only as comments or front matter."""
    if not all(content.exists(version.refs[name]) for name in ("draft_ref", "scene_drafts_ref")):
        return False
    if not comment_spans(text := content.load_text(version.refs["draft_ref"])):
        return False
    title, scenes = split_chapter(text)
    titles = {one_line(title or without_comments(version.title)), one_line(version.title)}
    return len(titles) > 1 or content.load_list_of_texts(version.refs["scene_drafts_ref"]) != scenes


def without_stored_comments(project: Project, version: Version) -> Version:
    """Return the same version with its scenes made anew from its file, and without what was drawn from comments."""
    slot = project.chapters.find(version.chapter_id)
    old, draft = load_version(project, version, slot.number if slot else 0), version.refs["draft_ref"]
    title, scenes = split_chapter(project.content.load_text(draft))
    found = match_scenes([old.chapter], {version.chapter_id: scenes})[version.chapter_id]
    cast = project.story.load().cast if project.story.exists() else ()  # An import commits its plan with its chapters.
    named = [fact for character in cast for fact in cast_facts(character)]
    new = _edited_version(project, version.chapter_id, old.chapter.number, draft, found, [old], named).version
    former = (DISPLACED, "former_summary_ref", "former_scenes_ref")
    refs = {name: ref for name, ref in new.refs.items() if name not in former}
    title = title or f"Chapter {old.chapter.number or version.chapter_id}"
    return new.model_copy(update={"origin": version.origin, "title": title, "refs": refs})


def _edited_version(
    project: Project,
    chapter_id: int,
    number: int,
    draft: ContentRef,
    found: Sequence[SceneMatch],
    before: Sequence[LoadedVersion],
    named: Sequence[Fact],
) -> LoadedVersion:
    name, (title, scenes) = chapter_identifier(chapter_id), split_chapter(project.content.load_text(draft))
    source_ids = {home for match in found for home, _ in match.sources}
    source_versions = {
        old.chapter.id: old for old in before if old.chapter.id in source_ids or old.chapter.id == chapter_id
    }
    read = {
        key: scenes_with_facts(
            old.chapter,
            old.proposals,
            by_rules=old.version.by_rules,
            displaced=displaced_facts(project.content, old.version),
        )
        for key, old in source_versions.items()
    }
    sources = [[read[home][scene.number - 1] for home, scene in match.sources] for match in found]
    cards = [
        _card(f"{chapter_id}.{place}v{draft['version']}", scene, match)
        for place, (scene, match) in enumerate(zip(scenes, found, strict=True), 1)
    ]
    chapter = Chapter.from_cards(chapter_id, number, scenes, cards)
    carried = carry_over_facts(chapter, sources, project.canon.graph(), named)
    proposals = carried.standing
    own = source_versions.get(chapter_id)
    refs = {
        "draft_ref": draft,
        "scene_drafts_ref": project.content.save_list_of_texts(scenes, "scenes", name),
        "chapter_plan_ref": project.content.save_json([card.model_dump() for card in cards], "chapter_plan", name),
        "extracted_relationships_ref": project.content.save_json(
            [proposal.model_dump() for proposal in proposals], "extracted_relationships", name
        ),
    }
    if displaced := [proposal.model_dump() for proposal in carried.displaced]:
        refs[DISPLACED] = project.content.save_json(displaced, "displaced_facts", name)
    version = Version(
        chapter_id=chapter_id,
        version=draft["version"],
        origin="edit",
        title=title or (own.version.title if own else f"Chapter {number}"),
        length=chapter.length,
        threads=_thread_moves(chapter, [old.version for old in source_versions.values()]),
        by_rules=any(source.by_rules for scene_sources in sources for source in scene_sources),
        unread=_unread_paragraphs(chapter, sources, [old.version for old in source_versions.values()]),
        refs=refs | (_inherited_refs(own, chapter) if own else {}),
    )
    if own and own.version.refs["scene_drafts_ref"]["checksum"] == refs["scene_drafts_ref"]["checksum"]:
        version = _with_embeddings_of(own.version, version)
    return LoadedVersion(version, chapter, proposals)


def _with_stored(project: Project, version: Version, content_type: str, data: object) -> Version:
    ref = project.content.save_json(data, content_type, chapter_identifier(version.chapter_id))
    return version.model_copy(update={"refs": version.refs | {f"{content_type}_ref": ref}})


def _with_embeddings_of(old: Version, new: Version) -> Version:
    kept = {name: ref for name, ref in old.refs.items() if name == "embedding_ref"}
    return new.model_copy(update={"embedding_model": old.embedding_model, "refs": new.refs | kept})


def _card(new_id: str, text: str, match: SceneMatch) -> SceneCard:
    """Make an edited scene's card.

    A piece of another scene has that scene's people, place and time, and none of its plan. A whole one has it all.
    """
    replaced, closest = match.replaces, match.sources[0][1] if match.sources else None
    if not (closest and closest.card):
        return SceneCard(id=replaced.id if replaced else new_id, target_length=length(text), edited=True)
    if replaced and replaced.card:
        return replaced.card if replaced.text == text else replaced.card.model_copy(update={"edited": True})
    if closest.text == text:
        return closest.card.model_copy(update={"id": new_id})
    setting = closest.card.model_dump(include={"viewpoint", "characters", "location", "time", "flashback"})
    return SceneCard(id=new_id, **setting, target_length=length(text), edited=True)


def _unread_paragraphs(
    chapter: Chapter, sources: Sequence[Sequence[SceneFacts]], source_versions: Sequence[Version]
) -> tuple[str, ...]:
    waiting, unread = {paragraph for version in source_versions for paragraph in version.unread}, []
    for scene, scene_sources in zip(chapter.scenes, sources, strict=True):
        changed = changed_paragraphs(scene, scene_sources)
        unread += [each for number, each in enumerate(paragraph_ids(scene), 1) if number in changed or each in waiting]
    return tuple(unread)


def _thread_moves(chapter: Chapter, source_versions: Sequence[Version]) -> tuple[ThreadMove, ...]:
    moves = []
    for move in (move for version in source_versions for move in version.threads):
        places = ((scene.number, found) for scene in chapter.scenes if (found := find_verbatim(move.quote, scene)))
        for scene, (paragraph, quote) in list(places)[:1] or _place_after_typo(move, chapter):
            moves.append(move.model_copy(update={"scene": scene, "paragraph": paragraph, "quote": quote}))
    return tuple(sorted(moves, key=lambda move: (move.scene, move.paragraph)))


def _place_after_typo(move: ThreadMove, chapter: Chapter) -> list[tuple[int, tuple[int, str]]]:
    """Find the move's place, if its paragraph still has all but a few letters of its quote."""
    for scene in chapter.scenes[move.scene - 1 : move.scene]:
        near = move.paragraph <= len(scene.paragraphs) and closest_evidence(move.quote, scene, [move.paragraph])
        if near and near[1] >= _STILL_ALIKE:
            return [(scene.number, (near[0].paragraph, near[0].text))]
    return []


def _inherited_refs(own: LoadedVersion, chapter: Chapter) -> dict[str, ContentRef]:
    """Keep the outline and the summary.

    The summary stays in use only if the words are the same, since it may tell what the edit took out.
    """
    refs = own.version.refs
    kept: dict[str, ContentRef] = {
        name: refs[name] for name in ("chapter_outlines_ref", "former_summary_ref", "former_scenes_ref") if name in refs
    }
    if "summaries_ref" not in refs:
        return kept
    if [one_line(text) for _, text in own.chapter.paragraphs()] == [one_line(text) for _, text in chapter.paragraphs()]:
        return kept | {"summaries_ref": refs["summaries_ref"]}
    return kept | {"former_summary_ref": refs["summaries_ref"], "former_scenes_ref": refs["scene_drafts_ref"]}
