"""Mend every open error as one change: propose new paragraphs, commit just those, and take them back.

A retcon rewrites, commits and undoes its paragraphs with the same functions.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from core.advice import advice
from core.book.chapters import ChapterSlot
from core.book.versions import Version
from core.continuity.conflicts import OpenConflict
from core.continuity.paragraphs import Excerpt, Paragraph
from core.continuity.records import AppliedMend
from core.errors import InputError, StoppedError
from core.estimate import Confirm, estimate_questions
from core.project import Project
from core.story.base import fingerprint
from core.story.chapter import with_scenes
from core.story.findings import Finding
from core.sync.commit import book_change, commit_chapter
from core.sync.edited_versions import load_version, versions_from_texts
from core.sync.findings import all_findings, open_errors
from core.sync.mend_preview import (
    Cause,
    Left,
    Mend,
    Preview,
    Side,
    draft_checksum,
    unchanged_chapters,
)
from core.text.plural import counted
from core.text.replace import replace_in_order

if TYPE_CHECKING:
    from core.continuity.mends import Fault, ToMend
    from core.run import Run


def list_causes(project: Project, swap: Collection[str] = (), among: Sequence[Finding] | None = None) -> list[Cause]:
    """Group the open errors that a model found by cause, or else those of its findings that are `among` these.

    `swap` names causes, or findings of them, whose other side is true.
    """
    from core.continuity.mends import sides

    errors = {each.id: each.cause or each.id for each in (open_errors(project) if among is None else among)}
    conflicts = [each for each in project.continuity.conflicts() if each.record.key in errors]
    swapped, found = _causes_named(swap, errors), []
    for cause in dict.fromkeys(each.record.cause for each in conflicts):
        own = [each for each in conflicts if each.record.cause == cause]
        pairs = [(each, sides(each, swapped)) for each in own]
        true, wrong = [_side(each, pair[0]) for each, pair in pairs], [_side(each, pair[1]) for each, pair in pairs]
        found.append(
            Cause(
                id=cause,
                about=own[0].record.about,
                swapped=cause in swapped,
                true=tuple(dict.fromkeys(true)),
                wrong=tuple(dict.fromkeys(wrong)),
                findings=tuple(each.record.key for each in own),
            )
        )
    return found


def propose_mends(
    run: "Run", errors: Sequence[Finding], swap: Collection[str], skip: Collection[str], confirm: Confirm | None
) -> Preview:
    """Have a model rewrite each paragraph that gives way. Nothing is stored, and causes in `skip` are left."""
    from core.continuity import mends
    from core.sync.mend_secrets import loses_clue, with_secrets_kept

    project = run.project
    chosen, book = list_causes(project, swap, errors), project.continuity.book()
    skipped = _causes_named(skip, {each.id: each.cause or each.id for each in errors})
    errors = [each for each in errors if (each.cause or each.id) not in skipped]
    errors = [each.from_other_side() if each.id in swap and not each.cause else each for each in errors]
    faults, left = _faults(project, errors, {each.id for each in chosen if each.swapped})
    wanted = with_secrets_kept(run, [mends.ToMend.in_book(book, paragraph, own) for paragraph, own in faults.items()])
    answers = rewrite_paragraphs(run, wanted, f"mend_{project.journal.position()}", confirm)
    texts = {each.paragraph: new for each, new in answers if not loses_clue(each, new)}
    for paragraph in faults.keys() - texts.keys():
        why = "The model gave no new wording for it."
        if any(each.paragraph == paragraph for each, _ in answers):
            why = "The new wording changes a planned clue. " + advice(
                f"Try `saga revise {paragraph.location.chapter}`.", "Fix this one by itself."
            )
        left += [Left(finding=each.finding, place=paragraph.place, why=why) for each in faults[paragraph]]
    return Preview(
        causes=tuple(each for each in chosen if each.id not in skipped),
        mends=tuple(
            Mend(
                chapter_id=each.chapter_id,
                location=each.location,
                old=each.text,
                new=texts[each],
                findings=tuple(fault.finding for fault in faults[each]),
            )
            for each in sorted(texts, key=lambda each: each.location)
        ),
        left=tuple(sorted(left, key=lambda each: (each.place, each.finding))),
        drafts={each.chapter_id: draft_checksum(project, book.slots[each.chapter_id]) for each in texts},
    )


def rewrite_paragraphs(
    run: "Run", wanted: Sequence["ToMend"], attempt: str, confirm: Confirm | None, task: str = "mend"
) -> list[tuple["ToMend", str]]:
    """Have the writing model mend these paragraphs, and return those that it changed. `task` names its instructions."""
    from core.continuity import mends

    if not wanted:
        return []
    model = run.models.get("write", attempt)
    asked = mends.questions(model, run.project.story.load().bible.language, wanted, task)
    unpaid = [question for question, _ in asked if not model.has_answered(question, mends.MENDS)]
    if unpaid and confirm and not confirm(estimate_questions(model, unpaid)):
        raise StoppedError(
            "Nothing was proposed."
            + (" " + advice("--skip leaves a cause out.", "You can leave a cause out.")) * (task == "mend")
        )
    run.progress.step(f"Proposing new words for {counted(len(wanted), 'paragraph')}")
    return list(mends.mended(model, asked, run.project.settings.run.parallel))


def apply_mends(project: Project, preview: Preview) -> None:
    """Commit the previewed paragraphs word for word, if the book is still as it was. The caller has the edit lock."""
    slots = unchanged_chapters(
        project, preview.drafts, "was proposed", advice("Run `saga revise --all` again.", "Propose a fix again.")
    )
    still_open = {each.id for each in project.decisions.undismissed(all_findings(project))}
    if {key for mend in preview.mends for key in mend.findings} - still_open:
        raise InputError("An error that the fix was for is no longer open, so nothing was done. Propose the fix again.")
    rest = "" if project.continuity.unswept_changes() else book_fingerprint(project, preview.drafts)
    with book_change(project):
        for version in (made := mended_versions(project, slots, preview.mends)):
            commit_chapter(project, version)
        drafts = [(v.chapter_id, preview.drafts[v.chapter_id], v.checksum) for v in made]
        project.continuity.records.save([AppliedMend(key="latest", chapters=tuple(drafts), rest=rest)])


def undo_mends(project: Project) -> list[int]:
    """Give each mended chapter its former version, and return their numbers. The caller has the edit lock."""
    if not (applied := project.continuity.records.get(AppliedMend, "latest")):
        raise InputError(f"There is no fix to undo. {_revert_advice()} to any version.")
    formers = former_versions(project, applied)
    with undoing(project, applied):
        for former in formers:
            commit_chapter(project, former)
    return sorted(project.chapters.by_id(each.chapter_id).number for each in formers)


def mended_versions(project: Project, slots: Sequence[ChapterSlot], mends: Sequence[Mend]) -> list[Version]:
    """Make a version of each chapter with its mends. Facts carry over as they do in an edit. Nothing is committed."""
    slots = sorted(slots, key=lambda slot: slot.number)
    before = [load_version(project, project.chapters.version(slot), slot.number) for slot in slots]
    known = {(slot.id, version.version) for slot in slots for version, _ in project.chapters.versions(slot.id)}
    wanted = {slot.id: (slot.number, _mended_text(project, slot, mends)) for slot in slots}
    made = (each.version for each in versions_from_texts(project, before, wanted, project.story.load().cast))
    return [v if (v.chapter_id, v.version) in known else v.model_copy(update={"origin": "revision"}) for v in made]


def former_versions(project: Project, applied: AppliedMend) -> list[Version]:
    """Find the versions that a mend replaced, or refuse if one of its chapters has changed since."""
    remedy = f"Undoing would lose that. {_revert_advice()}."
    unchanged_chapters(project, {key: now for key, _, now in applied.chapters}, "was applied", remedy)
    return [
        version for key, was, _ in applied.chapters if (version := project.chapters.version_with_checksum(key, was))
    ]


@contextmanager
def undoing(project: Project, applied: AppliedMend) -> Iterator[None]:
    """Make the block the one change that takes a mend back. If the book is then as it was checked, no sweep is owed."""
    records = project.continuity.records
    with book_change(project):
        yield
        records.save([], drop=[applied])
    if applied.rest == book_fingerprint(project, [key for key, _, _ in applied.chapters]):
        records.save([], drop=project.continuity.owed())


def book_fingerprint(project: Project, but: Collection[int] = ()) -> str:
    """Fingerprint the order of the chapters, the text of all `but` these, the plan and the author's notes."""
    versions = project.chapters.accepted().items()
    texts = [(key, "" if key in but else version.checksum) for key, version in versions]
    plan = [ref["checksum"] for ref in project.story.refs().values()]
    return fingerprint(texts, plan, [note.text for note in project.continuity.load_notes()])


def _revert_advice() -> str:
    return advice("`saga revert CH V` takes one chapter back", "Versions takes one chapter back")


def _side(conflict: OpenConflict, side: Excerpt | None) -> Side:
    if side is None:
        return Side(place=conflict.against, quote=conflict.there_text, taken_out=True)
    return Side(place=side.paragraph.place, quote=side.text)


def _causes_named(ids: Collection[str], causes_of: Mapping[str, str]) -> set[str]:
    if unknown := set(ids) - causes_of.keys() - set(causes_of.values()):
        raise InputError(
            f"No open error or cause has the id {min(unknown)}. "
            + advice("`saga check` lists them.", "It may have been fixed meanwhile.")
        )
    return {causes_of.get(each, each) for each in ids}


def _faults(
    project: Project, errors: Sequence[Finding], swapped: Collection[str]
) -> tuple[dict[Paragraph, list["Fault"]], list[Left]]:
    """Return the paragraphs to rewrite, and the errors that new prose cannot or may not mend."""
    from core.continuity.mends import Fault, sides

    book = project.continuity.book()
    conflicts = {each.record.key: each for each in project.continuity.conflicts(book)}
    ids = {slot.number: slot.id for slot in book.slots.values()}
    faults: dict[Paragraph, list[Fault]] = defaultdict(list)
    left = []
    for error in errors:
        fault = Fault(error.id, error.cause or error.id, error.message, error.evidence[0], "".join(error.evidence[1:2]))
        fault = fault._replace(remedy=error.remedy)
        paragraph = next(each for each in book.chapter(ids[error.location.chapter]) if each.location == error.location)
        if conflict := conflicts.get(error.id):
            true, wrong = sides(conflict, swapped)
            if wrong is None or wrong.paragraph.note:
                why = "That passage was taken out: put it back." if wrong is None else "It is your own note: edit it."
                if wrong and wrong.paragraph.is_of_earlier_book:
                    why = "It is in an earlier book, which is never changed from here."
                left.append(Left(finding=error.id, place=conflict.against, why=why))
                continue
            truth = true.text if true else conflict.there_text
            paragraph, fault = wrong.paragraph, fault._replace(wrong=wrong.text, truth=truth, taken_out=true is None)
        if book.slots[paragraph.chapter_id].locked:
            why = f"Chapter {paragraph.location.chapter} is locked."
            left.append(Left(finding=error.id, place=paragraph.place, why=why))
        else:
            faults[paragraph].append(fault)
    return faults, left


def _mended_text(project: Project, slot: ChapterSlot, mends: Sequence[Mend]) -> str:
    """Put the mends into the chapter's text, in which all else keeps every byte."""
    version = project.chapters.version(slot)
    new = {each.location[1:]: each.new for each in mends if each.chapter_id == slot.id}
    scenes = [
        replace_in_order(
            scene.text, ((old, new.get((scene.number, n), old)) for n, old in enumerate(scene.paragraphs, 1))
        )
        for scene in project.chapters.read(version, slot.number).scenes
    ]
    if (text := with_scenes(project.chapters.text(version), scenes)) is None:
        raise InputError(
            f"The fix would change the scenes of chapter {slot.number}. "
            + advice(f"`saga revise {slot.number}` fixes it.", "Fix its findings one at a time.")
        )
    return text
