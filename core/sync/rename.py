"""Change a name in the prose, the story files, the lore and the canon, as one change that can be undone."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager

from core.advice import advice
from core.book.chapter_index import RENAMES
from core.book.versions import Version
from core.continuity.quote_tracking import quoting_records, through_rename
from core.errors import InputError
from core.knowledge.fact_store import BEFORE_THE_STORY
from core.knowledge.name_forms import without_article
from core.knowledge.name_index import NameIndex
from core.project import Project
from core.story.base import fingerprint
from core.story.facts import Entity, Statement
from core.story.lore import LoreEntry
from core.story.plan import Story
from core.story.position import Location
from core.sync.commit import book_change, commit_chapter
from core.sync.edited_versions import load_version
from core.sync.findings import keep_dismissals_in_place
from core.sync.hand_renames import was_begun_by_hand
from core.sync.name_occurrences import NameFinder, NameTakenError, Occurrence
from core.sync.rename_plan import RenamedChapter, RenamePlan


def plan_rename(
    project: Project, old: str, new: str, include: Collection[str]
) -> tuple[RenamePlan, dict[Location, list[Occurrence]]]:
    """Find the name throughout the book. Returns the plan, and every occurrence, chosen or not."""
    accepted, slots = project.chapters.accepted(), [slot for slot in project.chapters.slots() if slot.version]
    loaded = {slot: load_version(project, accepted[slot.id], slot.number) for slot in slots}
    blocks = {place: text for each in loaded.values() for place, text in each.chapter.paragraphs()}
    names = NameIndex({}).extended(project.canon.facts_of([BEFORE_THE_STORY, *accepted]))
    names = names.including(Entity(e.type, e.title) for e in project.lore.entries() if not names.resolve(e.title))
    finder = _finder(project, old, new, names, "\n".join(blocks.values()))
    found = {place: each for place, text in blocks.items() if (each := list(finder.find(text)))}
    unclear = {str(place) for place, each in found.items() if not all(one.sure for one in each)}
    if unknown := set(include) - unclear - {"all"}:
        raise InputError(f"{min(unknown)} has no unclear mention. Give `all`, or a location from the preview.")
    locked = {slot.number for slot in slots if slot.locked}
    chosen = {
        place: [one for one in each if one.sure or not {"all", str(place)}.isdisjoint(include)]
        for place, each in found.items()
        if place.chapter not in locked
    }
    free, kept = ([each for slot, each in loaded.items() if slot.locked == wanted] for wanted in (False, True))
    return RenamePlan(finder, free, kept, chosen), found


def _finder(project: Project, old: str, new: str, names: NameIndex, prose: str) -> NameFinder:
    """Refuse a name that is taken, unless it is taken only because the author began this change by hand."""
    again = (without_article(old), without_article(new)) in past_renames(project)
    try:
        return NameFinder(old, new, names, prose, again=again)
    except NameTakenError as taken:
        finder = NameFinder(old, new, names, prose, again=again, begun=taken.bearers)
        sheets = [finder.name(sheet.name) for sheet in project.story.load().cast]
        if len(set(sheets)) < len(sheets) or not was_begun_by_hand(project, taken.forms):
            raise
        return finder


def apply_rename(project: Project, plan: RenamePlan) -> None:
    """Commit the rename, and store what undoing it needs."""
    was, now, successors = [], [], dict[int, dict[str, str]]()
    for old in plan.chapters:
        version, proposals = RenamedChapter(project.content, plan, old).version()
        if version != old.version:
            was.append(old.version)
            now.append(version)
            pairs = zip(old.proposals, proposals, strict=True)
            successors[version.chapter_id] = {new.id: fact.id for fact, new in pairs if new.id != fact.id}
    names = plan.finder.old, plan.finder.new
    story, links = plan.story(project.story.load()), plan.links()
    decided = project.canon.entity_decisions()
    links += [each for entity in plan.finder.new_entities() for each in decided.reclaim(entity)]
    lore = list(plan.lore(project.lore.entries()))
    own = [fact for fact in project.decisions.statements() if plan.fact(fact) != fact]
    accepted = project.chapters.accepted() | {version.chapter_id: version for version in now}
    undoing = {
        "names": list(names),
        "book": _book(story, accepted, [new for _, new in lore]),
        "versions": [version.model_dump(mode="json") for version in was],
        "story": project.story.texts(),
        "lore": [old.model_dump(mode="json") for old, _ in lore],
        "facts": [fact.model_dump() for fact in own],
        "heirs": {new: old for each in successors.values() for new, old in each.items()},
        "links": [link.id for link in links],
    }
    with keep_dismissals_in_place(project), _keep_conflict_quotes(project, names), book_change(project):
        project.story.commit(story)
        project.continuity.records.save(project.threads.renamed_readings(plan.finder.data, was, now))
        for version in now:
            commit_chapter(project, version, owes_sweep=False, fact_successors=successors[version.chapter_id])
        project.lore.save_many(lambda _: [new for _, new in lore])
        project.decisions.follow({}, [plan.fact(fact) for fact in own])
        if links:
            project.decisions.decide({}, links)
        project.journal.record("renamed", ref=project.content.save_json(undoing, "renames", "main"))


def undo_latest_rename(project: Project) -> tuple[str, str]:
    """Take back the latest rename, and return its old and new name."""
    if not (refs := project.database.meta(RENAMES)):
        raise InputError("There is no rename to undo.")
    undoing = project.content.load_json(refs[-1])
    (old, new), lore = undoing["names"], [LoreEntry(**entry) for entry in undoing["lore"]]
    current = [entry for entry in project.lore.entries() if entry.id in {each.id for each in lore}]
    if undoing["book"] != _book(project.story.load(), project.chapters.accepted(), current):
        raise InputError(
            f"The book has changed since {old} became {new}, and undoing would lose that. Rename back "
            "instead" + advice(f': saga rename "{new}" "{old}"', ".")
        )
    versions = [Version(**each) for each in undoing["versions"]]
    files = project.story.parse_edits(undoing["story"], just_edited=False)
    for version in versions:
        project.chapters.by_id(version.chapter_id).require_unlocked()
    with keep_dismissals_in_place(project), _keep_conflict_quotes(project, (new, old)), book_change(project):
        project.story.commit(files.story, files)
        for version in versions:
            restored = {fact.id for fact in project.chapters.proposals(version)}
            successors = {was: now for now, was in undoing["heirs"].items() if was in restored}
            commit_chapter(project, version, owes_sweep=False, fact_successors=successors)
        project.lore.save_many(lambda _: lore)
        project.decisions.follow({}, [Statement(**fact) for fact in undoing["facts"]])
        if undoing["links"]:
            project.decisions.undo(undoing["links"])
        project.journal.record("renamed", ref=None, undoes=refs[-1])
    return old, new


def past_renames(project: Project) -> list[tuple[str, str]]:
    """List the old and new name of each rename that stands, in order."""
    return [tuple(project.content.load_json(ref)["names"]) for ref in project.database.meta(RENAMES) or []]


@contextmanager
def _keep_conflict_quotes(project: Project, names: tuple[str, str]) -> Iterator[None]:
    """Keep a model's findings with their words while the block changes the first name to the second."""
    continuity = project.continuity
    records, was = quoting_records(continuity.records), continuity.book()
    for chapter_id in (0, *was.slots) if records else ():
        was.chapter(chapter_id)
    plan = continuity.plan_parts(was.slots.values()) if records else []
    yield
    if records:
        now = continuity.book()
        plans = plan, continuity.plan_parts(now.slots.values())
        revived = [each for each in records if each.edit and was.is_undone(each.edit) and not now.is_undone(each.edit)]
        records = [each for each in records if each not in revived]
        continuity.records.save(through_rename(records, (was, now), plans, names), drop=revived)


def _book(story: Story, accepted: Mapping[int, Version], lore: Sequence[LoreEntry]) -> str:
    """Fingerprint all that undoing a rename would replace, or would leave with the new name."""
    versions = [(key, version.version) for key, version in accepted.items()]
    return fingerprint(story.model_dump(mode="json"), versions, [entry.model_dump(mode="json") for entry in lore])
