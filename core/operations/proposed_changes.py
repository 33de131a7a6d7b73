"""List the fixes and retcons that wait for the author, apply the changes that they choose, or discard one.

No model is called. What an applied change contradicts in turn is found by the next check, as for any edit.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache, partial
from typing import Literal

from core.continuity.book_text import BookText
from core.errors import ConflictError, InputError
from core.operations.check import check
from core.operations.run_goal import book_locked
from core.operations.undo import undoable
from core.progress import Progress
from core.project import Project
from core.story.findings import Finding
from core.story.position import Location
from core.sync.book_fields import list_fields
from core.sync.impact import Impact, impact_since
from core.sync.mend_all import apply_mends, book_fingerprint
from core.sync.mend_preview import Preview, draft_checksum, store_preview, stored_preview
from core.sync.retcon import apply_retcon
from core.sync.retcon_preview import LeftAsItIs, RetconPreview, forget_retcon
from core.sync.waiting_previews import WaitingPreview, drop_preview, keep_preview, present_locations, waiting_previews
from core.text.diff import diff_pieces
from core.text.plural import counted

_EDITED = "This has been changed since, so these words no longer fit."


@dataclass(frozen=True)
class ProposedChange:
    """New words for a paragraph, or for a part of the plan, the lore or the facts.

    One that is `held` is left out unless the author takes it, and one that is `barred` cannot be made. Each says why.
    """

    id: str
    place: str
    pieces: list[dict[str, str]]
    reason: str
    held: str = ""
    barred: str = ""
    location: Location | None = None


@dataclass(frozen=True)
class ChangeProposal:
    """A fix or a retcon, as it would apply to the book now. `left` has what it does not put right."""

    id: str
    kind: Literal["fix", "retcon"]
    title: str
    changes: list[ProposedChange]
    left: list[LeftAsItIs]
    notices: list[str]


def list_proposals(project: Project) -> list[ChangeProposal]:
    """List the proposals that are not applied, latest first. One that edits have wholly overtaken is left out."""
    book, findings, listed = project.continuity.book(), cache(partial(check, project)), []
    for waiting in waiting_previews(project):
        proposal = _as_it_stands(project, waiting, book, findings)
        fitting = {each.id for each in proposal.changes if each.barred != _EDITED}
        if fitting.issuperset(waiting.taken) and (fitting or not proposal.changes):
            listed.append(proposal)
    return listed


def accept_changes(project: Project, progress: Progress, proposal_id: str, change_ids: Collection[str]) -> Impact:
    """Make just these changes of a proposal, word for word, as one change that can be undone."""
    with book_locked(project, progress), project.working_files.edit_lock:
        if not (waiting := next((each for each in waiting_previews(project) if each.id == proposal_id), None)):
            raise ConflictError("That proposal has been replaced or discarded, so nothing was changed.")
        proposal = _as_it_stands(project, waiting, project.continuity.book(), partial(check, project))
        chosen = {each.id: each for each in proposal.changes if each.id in change_ids}
        if not chosen or chosen.keys() != set(change_ids):
            raise InputError("Choose one or more of the changes that are proposed. Nothing was changed.")
        if barred := next((each for each in chosen.values() if each.barred), None):
            raise ConflictError(f"Nothing was changed, since one of these changes cannot be made. {barred.barred}")
        before, places = list(project.chapters.accepted().values()), {key: e.location for key, e in chosen.items()}
        if fix := waiting.fix:
            with undoable(project, f"Fixed {counted(len(chosen), 'paragraph')}"):
                mends = [
                    each.model_copy(update={"location": places[each.id]}) for each in fix.mends if each.id in places
                ]
                drafts = {e.chapter_id: draft_checksum(project, project.chapters.by_id(e.chapter_id)) for e in mends}
                apply_mends(project, Preview(mends=tuple(mends), drafts=drafts))
            keep_preview(project, fix, chosen)
        elif retcon := waiting.retcon:
            with undoable(project, f"Retcon: {retcon.text}"):
                changes = [e.model_copy(update={"location": places[e.id]}) for e in retcon.changes if e.id in places]
                apply_retcon(project, retcon.model_copy(update={"book": book_fingerprint(project)}), changes)
            keep_preview(project, retcon, chosen)
        _forget_latest(project, proposal_id)
    return impact_since(project, before)


def discard_proposal(project: Project, proposal_id: str) -> None:
    """Throw a proposal away. The book is not changed."""
    drop_preview(project, proposal_id)
    _forget_latest(project, proposal_id)


def _forget_latest(project: Project, proposal_id: str) -> None:
    """Keep `--apply` from applying a proposal that has been answered."""
    forget_retcon(project, proposal_id)
    if stored_preview(project).id == proposal_id:
        store_preview(project, None)


def _as_it_stands(
    project: Project, waiting: WaitingPreview, book: BookText, findings: Callable[[], list[Finding]]
) -> ChangeProposal:
    if waiting.retcon:
        return _retcon(project, waiting.retcon, book)
    return _fix(waiting.fix or Preview(), book, findings)


def _fix(preview: Preview, book: BookText, findings: Callable[[], list[Finding]]) -> ChangeProposal:
    places = present_locations(book, [(each.chapter_id, each.location, each.old) for each in preview.mends])
    reasons = {each.id: each.message for each in findings()} if any(places) else {}
    changes = [
        ProposedChange(
            mend.id,
            str(now or mend.location),
            diff_pieces(mend.old, mend.new),
            " ".join(dict.fromkeys(reasons[key] for key in mend.findings if key in reasons)),
            barred=_why_barred(book, mend.chapter_id, now) if reasons.keys() >= set(mend.findings) else _EDITED,
            location=now,
        )
        for mend, now in zip(preview.mends, places, strict=True)
    ]
    left = [LeftAsItIs(place=each.place, quote="", why=each.why) for each in preview.left]
    title = f"A fix of {counted(len(changes), 'paragraph')}"
    return ChangeProposal(preview.id, "fix", title, changes, list(dict.fromkeys(left)), [])


def _retcon(project: Project, preview: RetconPreview, book: BookText) -> ChangeProposal:
    in_prose = {each.id: (each.chapter_id, each.location, each.old) for each in preview.changes if each.location}
    places = dict(zip(in_prose, present_locations(book, list(in_prose.values())), strict=True))
    fields, changes = list_fields(project), []
    for each in preview.changes:
        now, field = places.get(each.id), fields.get(each.key)
        if each.location:
            place, barred = str(now or each.place), _why_barred(book, each.chapter_id, now)
        else:
            place, barred = (field.label, field.locked) if field and field.text == each.old else (each.place, _EDITED)
        reason = each.reason + " The fact is withdrawn." * (not each.new)
        changes.append(ProposedChange(each.id, place, diff_pieces(each.old, each.new), reason, each.held, barred, now))
    notices = [f"The model also named words that are not in the book: “{quote}”" for quote in preview.dropped]
    if preview.book != book_fingerprint(project):
        notices.insert(0, "The book has changed since this was proposed. What you wrote since was not searched.")
    return ChangeProposal(preview.id, "retcon", preview.text, changes, list(preview.left), notices)


def _why_barred(book: BookText, chapter_id: int, location: Location | None) -> str:
    if location is None:
        return _EDITED
    return f"Chapter {location.chapter} is locked." * book.slots[chapter_id].locked
