"""Commit the chosen changes of a retcon as one change, and take them back as one. No model is called."""

from collections.abc import Collection, Mapping, Sequence

from core.advice import advice
from core.continuity.records import AppliedRetcon, OwedNote
from core.errors import InputError
from core.project import Project
from core.storage.files import checksum
from core.sync.book_fields import (
    commit_lore,
    commit_story_files,
    list_fields,
    lore_contents,
    paths_under,
    restated_fact,
    story_file_texts,
    with_new_fields,
)
from core.sync.commit import book_change, commit_chapter
from core.sync.mend_all import book_fingerprint, former_versions, mended_versions, undoing
from core.sync.mend_preview import Mend, draft_checksum
from core.sync.retcon_preview import RetconChange, RetconPreview


def apply_retcon(project: Project, preview: RetconPreview, changes: Sequence[RetconChange]) -> None:
    """Commit these changes word for word, if the book is as it was proposed from. The caller has the edit lock."""
    fields, present = [each for each in changes if each.key], list_fields(project)
    if preview.book != book_fingerprint(project) or any(
        each.key not in present or present[each.key].text != each.old for each in fields
    ):
        raise InputError(
            "The book has changed since the retcon was proposed, so nothing was done. Propose it again: what is "
            "unchanged is not paid for twice."
        )
    if locked := next((present[each.key] for each in fields if present[each.key].locked), None):
        raise InputError(
            f"The retcon would change {locked.label}. {locked.locked} Unlock it, or "
            + advice("use --skip ID.", "refuse that change.")
        )
    mends = [
        Mend(chapter_id=each.chapter_id, location=each.location, old=each.old, new=each.new, findings=())
        for each in changes
        if each.location
    ]
    slots = [project.chapters.by_id(key) for key in dict.fromkeys(each.chapter_id for each in mends)]
    for slot in slots:
        slot.require_unlocked()
    were, texts = {slot.id: draft_checksum(project, slot) for slot in slots}, {each.key: each.new for each in fields}
    files, lore, stored = story_file_texts(project, texts), lore_contents(project, texts), project.story.texts()
    rest = "" if project.continuity.unswept_changes() else book_fingerprint(project, were)
    with book_change(project):
        versions = mended_versions(project, slots, mends)
        for version in versions:
            commit_chapter(project, with_new_fields(project, version, texts))
        _commit_fields(project, texts, were, files, {key: new for key, (_, new) in lore.items()})
        if withdrawn := [key for key, text in paths_under("fact", texts).items() if not text]:
            project.decisions.decide(dict.fromkeys(withdrawn, "rejected"))
        applied = AppliedRetcon(
            key=preview.id,
            text=preview.text,
            order=1 + max((each.order for each in project.continuity.records.all(AppliedRetcon)), default=0),
            taken=tuple(each.id for each in changes),
            chapters=tuple((v.chapter_id, were[v.chapter_id], v.checksum) for v in versions),
            fields=tuple((each.key, each.old, each.new) for each in fields if not _goes_with_prose(each, were)),
            files={
                part: (project.content.save_text(stored[part], "story_files", part), checksum(text.encode()))
                for part, text in files.items()
            },
            lore=lore,
            rest=rest,
        )
        project.continuity.records.save([applied])


def undo_retcon(project: Project) -> AppliedRetcon:
    """Take back the latest retcon that stands, and keep later edits to anything else. The caller has the edit lock."""
    if not (applied := max(project.continuity.records.all(AppliedRetcon), key=lambda e: e.order, default=None)):
        raise InputError("There is no retcon to undo.")
    formers, texts = former_versions(project, applied), _former_texts(project, applied)
    files, stored = story_file_texts(project, texts), project.story.texts()
    for part, (ref, after) in applied.files.items():
        if checksum(stored[part].encode()) == after:
            files[part] = project.content.load_text(ref)
    lore = {
        key: applied.lore[key][0] if now == applied.lore[key][1] else new
        for key, (now, new) in lore_contents(project, texts).items()
    }
    withdrawn = paths_under("fact", {key: old for key, old, new in applied.fields if not new})
    with undoing(project, applied):
        for former in formers:
            commit_chapter(project, former)
        _commit_fields(project, texts, [each.chapter_id for each in formers], files, lore)
        if rejected := [key for key in withdrawn if not project.canon.fact(key)]:
            project.decisions.undo(rejected)
    return applied


def restore_retcons(project: Project, redone: Collection[AppliedRetcon], undone: Collection[AppliedRetcon]) -> None:
    """Do the part of undoing or redoing retcons that a change's history lacks: their records, cards and summaries."""
    if redone or undone:
        steps = [field for each in redone for field in each.fields]
        steps += [(key, new, old) for each in undone for key, old, new in each.fields]
        present = list_fields(project)
        _commit_cards(project, {key: to for key, was, to in steps if key in present and present[key].text == was}, ())
        project.continuity.records.save(redone, drop=undone)


def _commit_cards(project: Project, texts: Mapping[str, str], committed: Collection[int]) -> None:
    """Commit the cards and summaries of all chapters but those that are `committed` with theirs."""
    for chapter_id, version in project.chapters.accepted().items():
        if chapter_id not in committed and (new := with_new_fields(project, version, texts)) != version:
            commit_chapter(project, new, ends_attempt=False)


def _commit_fields(
    project: Project,
    texts: Mapping[str, str],
    committed: Collection[int],
    files: Mapping[str, str],
    lore: Mapping[str, str],
) -> None:
    """Commit the story's files, the lore, the author's facts, and the cards and summaries of the other chapters."""
    commit_story_files(project, files)
    commit_lore(project, lore)
    _commit_cards(project, texts, committed)
    facts = [fact for key, text in paths_under("fact", texts).items() if (fact := restated_fact(project, key, text))]
    notes = {each.note: each for each in project.continuity.load_notes()} if facts else {}
    were = (notes[key] for fact in facts if (key := f"fact:{fact.id}") in notes)
    project.continuity.records.owe(OwedNote(key=each.note, label=each.label, text=each.text) for each in were)
    project.decisions.follow({}, facts)


def _goes_with_prose(change: RetconChange, mended: Collection[int]) -> bool:
    """Tell whether a change is to a card of a mended chapter, whose former version still has the old one."""
    return change.chapter_id in mended and change.key.startswith("card/")


def _former_texts(project: Project, applied: AppliedRetcon) -> dict[str, str]:
    """Give the old text of each field, or refuse if the author has changed or locked one since.

    A summary or a card that has been made anew is left as it is.
    """
    present, texts = list_fields(project), {}
    for key, old, new in applied.fields:
        if (field := present.get(key)) and field.text == new:
            if field.locked:
                raise InputError(f"Undoing the retcon would change {field.label}. {field.locked} Unlock it first.")
            texts[key] = old
        elif key.startswith(("story/", "lore/")) and not (field and field.text == old):
            raise InputError(
                f"“{new[:80]}” has been changed or moved since the retcon, and undoing would lose that. Nothing was "
                "done. Put it back first, or state the old way of things as another retcon."
            )
    return texts
