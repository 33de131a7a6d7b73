"""Propose what would make a statement true throughout the book. Nothing in the book changes."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from core.advice import advice
from core.continuity.book_text import BookText
from core.continuity.judge_test import ensure_tested
from core.continuity.mends import Fault, ToMend
from core.continuity.paragraphs import Paragraph, occurrences
from core.continuity.retcon_search import AtOdds, RetconSearch, Reworded
from core.errors import InputError, StoppedError
from core.estimate import Confirm, Estimate, estimate_questions
from core.project import Project
from core.run import Run
from core.story.threads import ThreadPoint
from core.sync.book_fields import BookField, fits_story, list_fields, restated_fact
from core.sync.mend_all import book_fingerprint, rewrite_paragraphs
from core.sync.mend_secrets import loses_clue, with_secrets_kept
from core.sync.retcon_preview import LeftAsItIs, RetconChange, RetconPreview
from core.text.quotes import letters

_Outcome = RetconChange | LeftAsItIs
_Found = Mapping[Paragraph, Sequence[AtOdds]]
_UNSURE = "The model is not sure that this has to change."


def propose_retcon(run: Run, statement: str, confirm: Confirm | None) -> RetconPreview:
    """Find the paragraphs that say otherwise, rewrite them, and bring all that is kept beside them into line.

    Every reply is kept, so the same retcon of the same book is never paid for twice.
    """
    project = run.project
    if not (judge := run.judge()):
        raise InputError(
            "A retcon needs a model that can judge continuity. Choose a larger one "
            + advice("with --model.", "on the Model page.")
        )
    with project.working_files.edit_lock:
        book, fields, as_it_was = project.continuity.book(), list_fields(project), book_fingerprint(project)
        prose = book.prose()
    search = RetconSearch(judge, statement, run.progress, project.settings.run.parallel)
    unasked = search.unasked(prose, [each.as_paragraph() for each in fields.values()])
    if unasked and confirm and not confirm(estimate_questions(judge.model, unasked)):
        raise StoppedError("Nothing was proposed.")
    if not ensure_tested(judge, project.continuity.records, run.progress).passed:
        raise InputError(
            f"{judge.name} failed the continuity test, so nothing is rewritten on its word. Choose a "
            "stronger model "
            + advice(
                "with --model, or have `saga doctor` give the test again.",
                "on the Model page, where “Test it” gives the test again.",
            )
        )

    found, story = search.in_prose(prose), project.story.load()
    truths = [each.as_paragraph() for each in fields.values() if each.is_truth and found]
    new_truths = {fields[key].text: new.text for key, new in search.in_fields(truths, ()).items() if new.text}
    points = [point for each in project.threads.in_accepted(story).values() for point in each.points.values()]
    wanted = with_secrets_kept(run, _to_mend(book, statement, found), new_truths)
    outcomes = list(_in_prose(run, found, wanted, points, confirm))
    mends = [each for each in outcomes if isinstance(each, RetconChange)]
    shown = [each.as_paragraph() for each in fields.values() if not _follows_from_prose(each, mends)]
    reworded = search.in_fields(shown, [(each.old, each.new) for each in mends])
    held = {point.text for point in points for each in mends if each.held and each.location == point.location}
    outcomes += [_in_field(project, fields[key], new, held) for key, new in reworded.items()]
    return RetconPreview(
        text=statement,
        book=as_it_was,
        changes=tuple(each for each in outcomes if isinstance(each, RetconChange)),
        left=(*(each for each in outcomes if isinstance(each, LeftAsItIs)), *_unread(project)),
        dropped=tuple(dict.fromkeys(search.dropped)),
        read={"paragraphs": len(prose), "fields": len(shown)},
    )


def _to_mend(book: BookText, statement: str, found: _Found) -> list[ToMend]:
    def faults(own: Sequence[AtOdds]) -> list[Fault]:
        return [Fault("", "", f"{each.reason} {each.fix}".strip(), each.words.text, statement) for each in own]

    return [
        ToMend.in_book(book, each, faults(own)) for each, own in found.items() if not book.slots[each.chapter_id].locked
    ]


def _in_prose(
    run: Run, found: _Found, wanted: Sequence[ToMend], points: Sequence[ThreadPoint], confirm: Confirm | None
) -> Iterator[_Outcome]:
    """Have the `wanted` paragraphs rewritten, and say what comes of each that was found."""

    def confirm_if_long(estimate: Estimate) -> bool:
        return not (confirm and estimate.needs_consent) or confirm(estimate)

    asked = {each.paragraph: each for each in wanted}
    answers = rewrite_paragraphs(run, [*map(_without_marked_clues, wanted)], "retcon", confirm_if_long, "retcon_mend")
    texts = {each.paragraph: new for each, new in answers}
    for paragraph, own in found.items():
        reason = " ".join(dict.fromkeys(each.reason for each in own))
        if paragraph in texts:
            yield RetconChange(
                place=paragraph.place,
                old=paragraph.text,
                new=texts[paragraph],
                reason=reason,
                chapter_id=paragraph.chapter_id,
                location=paragraph.location,
                sure=(sure := any(each.sure for each in own)),
                held=_why_held(asked[paragraph], texts[paragraph], points) or _UNSURE * (not sure),
            )
        else:
            locked = f"Chapter {paragraph.location.chapter} is locked."
            why = "The model gave no new wording for it." if paragraph in asked else locked
            yield LeftAsItIs(place=paragraph.place, quote=own[0].words.text, why=f"{why} {reason}")


def _without_marked_clues(mend: ToMend) -> ToMend:
    """Let the reviser reword a clue that is itself at odds with the retcon. Any other must stay word for word."""
    own, marked = (
        [mend.paragraph],
        [each for fault in mend.faults for each in occurrences(fault.wrong, [mend.paragraph])],
    )
    keep = (clue for clue in mend.keep if not any(a.overlaps(b) for a in occurrences(clue, own) for b in marked))
    return replace(mend, keep=tuple(keep))


def _why_held(mend: ToMend, new: str, points: Sequence[ThreadPoint]) -> str:
    if loses_clue(mend, new):
        return "It changes the words of a planned clue or reveal."
    number = mend.paragraph.location.chapter
    is_unread = any(each.chapter == number and each.state == "unread" for each in points)
    return (
        "It may hold a planned clue, which "
        + advice(f"`saga check {number} --deep`", f"a reading of chapter {number}")
        + " has yet to locate."
    ) * is_unread


def _follows_from_prose(field: BookField, mends: Sequence[RetconChange]) -> bool:
    """Tell whether a summary or a fact is made anew anyway, when the new words are read."""
    own = [each for each in mends if each.chapter_id == field.chapter_id]
    if field.fact and (quote := letters(field.fact.quote)):
        at = (*field.fact.position, field.fact.paragraph)
        return any(each.location == at and quote not in letters(each.new) for each in own)
    return field.kind == "summary" and bool(own)


def _in_field(project: Project, field: BookField, reworded: Reworded, held_clues: Collection[str]) -> _Outcome:
    """Make the change to a field, or say why it is left.

    A blank field would be planned again, so one that loses all its words keeps a dash.
    """
    new, why = reworded.text or "—", field.locked
    if field.fact:
        restated = restated_fact(project, field.fact.id, reworded.text)
        new = restated.as_fact().sentence if restated else ""
    elif field.is_clue and not reworded.text:
        why = "It is a planned clue, which only you take out."
    elif field.kind == "story" and not fits_story(project.story.load(), field.key, new):
        why = why or "The new words are too long for it."
    if why:
        return LeftAsItIs(place=field.label, quote=field.text, why=f"{why} {reworded.reason}")
    return RetconChange(
        place=field.label,
        old=field.text,
        new=new,
        reason=reworded.reason,
        key=field.key,
        chapter_id=field.chapter_id,
        held="It rewords a planned clue, as a change to the prose does." * (field.is_clue and field.text in held_clues),
    )


def _unread(project: Project) -> Iterator[LeftAsItIs]:
    if books := [each.title for each in project.series.books()]:
        why = "They are never changed from here, and were not searched."
        yield LeftAsItIs(place="the earlier books", quote=", ".join(books), why=why)
    if titles := [each.title for each in project.lore.entries() if each.secrets_md.strip()]:
        why = "No model is shown the secrets of these entries, so look them over."
        yield LeftAsItIs(place="lore's secrets", quote=", ".join(titles), why=why)
