"""Note the author's work before and after a change, and keep just what differs, so that it can be put back."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import Field

from core.book.chapter_index import RENAMES
from core.book.scene_plan import planned_chapter_id
from core.continuity.records import AppliedRetcon
from core.continuity.scene_times import OwnSceneTime, SceneTime
from core.knowledge.decisions import Verdict
from core.llm.book_prompts import override_names, override_path
from core.project import Project
from core.storage.files import readable_user_text
from core.story.base import Frozen
from core.story.facts import Statement
from core.story.lore import LoreEntry

K = TypeVar("K")
V = TypeVar("V")


class Snapshot(Frozen):
    """The author's work at one moment."""

    story: dict[str, Any]
    """The ref of each story file's text, by part."""
    order: list[int]
    drafts: dict[int, str | None]
    """The checksum of each chapter's text, by id, or None if it is unwritten."""
    lore: dict[str, LoreEntry]
    verdicts: list[tuple[str, str, Verdict]]
    """Each as its batch, its fact or finding, and the verdict."""
    statements: dict[str, Statement]
    files: dict[str, str]
    """The text of front matter, prompts and the like, by path."""
    renames: list[Any]
    scene_times: dict[str, OwnSceneTime] = Field(default_factory=dict)
    taken_as_told: dict[str, SceneTime] = Field(default_factory=dict)
    retcons: dict[str, AppliedRetcon] = Field(default_factory=dict)
    """Those that stand. They have the words of the cards and summaries that they changed."""


class Difference(Frozen):
    """Two snapshots, without what they have in common."""

    before: Snapshot
    after: Snapshot
    batches: list[str]
    """The batches of verdicts that the change made."""


def take_snapshot(project: Project) -> Snapshot:
    """Note the book as it is stored now."""
    slots, accepted = project.chapters.slots(), project.chapters.accepted()
    loose = {path: readable_user_text(project.root / path) for path in _loose_files(project)}
    return Snapshot(
        story=project.story.file_refs(),
        order=[slot.id for slot in slots],
        drafts=dict.fromkeys(slot.id for slot in slots) | {key: version.checksum for key, version in accepted.items()},
        lore={entry.id: entry for entry in project.lore.entries()},
        verdicts=project.decisions.verdicts(),
        statements={fact.id: fact for fact in project.decisions.statements()},
        files={path: text for path, text in loose.items() if text is not None},
        renames=project.database.meta(RENAMES) or [],
        scene_times={each.key: each for each in project.continuity.records.all(OwnSceneTime)},
        taken_as_told={
            each.key: each for each in project.continuity.records.all(SceneTime) if each.source == "telling"
        },
        retcons={each.key: each for each in project.continuity.records.all(AppliedRetcon)},
    )


def difference(before: Snapshot, after: Snapshot) -> Difference:
    """Reduce two snapshots to what differs."""
    batches = {batch for batch, _, _ in after.verdicts} - {batch for batch, _, _ in before.verdicts}
    return Difference(before=_without(before, after), after=_without(after, before), batches=sorted(batches))


def _without(one: Snapshot, other: Snapshot) -> Snapshot:
    """What names a chapter or a scene by number is kept even if it is the same, when that may mean another one."""
    moved, known = one.order != other.order, set(other.verdicts)
    changed = {*_differing(one.drafts, other.drafts), *_differing(other.drafts, one.drafts)}
    anchored = {key: fact for key, fact in one.statements.items() if fact.chapter_id in changed}
    return Snapshot(
        story=one.story if one.story != other.story else {},
        order=one.order if moved else [],
        drafts=_differing(one.drafts, other.drafts),
        lore=_differing(one.lore, other.lore) | {key: e for key, e in one.lore.items() if moved and e.from_chapter},
        verdicts=[each for each in one.verdicts if each not in known],
        statements=_differing(one.statements, other.statements) | anchored,
        files=_differing(one.files, other.files),
        scene_times=_differing(one.scene_times, other.scene_times),
        taken_as_told=_differing(one.taken_as_told, other.taken_as_told),
        renames=[ref for ref in one.renames if ref not in other.renames],
        retcons=_differing(one.retcons, other.retcons),
    )


def _differing(one: Mapping[K, V], other: Mapping[K, V]) -> dict[K, V]:
    return {key: value for key, value in one.items() if key not in other or other[key] != value}


def _loose_files(project: Project) -> list[str]:
    matter = [
        path for path in project.working_files.list_folder("story") if is_matter(path) or planned_chapter_id(path)
    ]
    return [*matter, *map(override_path, override_names(project.root))]


def is_matter(path: str) -> bool:
    """Whether this is the path of front matter or the like."""
    return path.startswith("story/") and path.endswith(".md") and path[6:-3].isidentifier()
