"""List the findings in accepted chapters, and keep dismissals through changes of wording. No model is called."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from core.project import Project
from core.storage.result_cache import code_stamp
from core.story.chapter import Chapter
from core.story.findings import Finding
from core.text.quotes import letters, mistyped_span

_FACT_COMPARISONS = ("timeline", "character_state", "setting")
_FINDINGS, _DISMISSED = "findings_of_code", "dismissed_quotes"


def all_findings(project: Project) -> list[Finding]:
    """List the findings of code and of models, dismissed ones too, in the book's order.

    Where a model has proved a conflict, what comparing facts only suspects there is left out.
    """
    continuity, book = project.continuity, project.continuity.book()
    proved = continuity.findings(continuity.conflicts(book))
    places = {each.location for each in proved}
    found = [
        each
        for each in _findings_of_code(project)
        if not (each.check_type in _FACT_COMPARISONS and each.severity != "error" and each.location in places)
    ]
    stale = (each.finding() for each in continuity.stale_plans(book))
    return sorted([*found, *proved, *stale], key=lambda each: each.location)


def open_errors(project: Project) -> list[Finding]:
    """List the errors that new prose could mend, and that the author has not dismissed."""
    errors = [each for each in all_findings(project) if each.severity == "error" and each.in_prose]
    return project.decisions.undismissed(errors)


def touches_dismissal(project: Project, old: Sequence[Chapter], new: Sequence[Chapter]) -> bool:
    """Whether a dismissed finding may quote a paragraph that is only in the old chapters, or only in the new."""
    if not (dismissed := project.decisions.dismissed_ids()):
        return False
    was, now = (Counter((each.id, text) for each in side for _, text in each.paragraphs()) for side in (old, new))
    if not (changed := [letters(text) for _, text in (was - now) + (now - was)]):
        return False
    quotes = project.cache.get(_DISMISSED, code_stamp()) or {}
    if not dismissed <= quotes.keys():
        quotes = _note_dismissed_quotes(project, _findings_of_code(project))
    return any(letters(quote) in text for key in dismissed for quote in quotes.get(key, ()) for text in changed)


@contextmanager
def keep_dismissals_through_typos(project: Project) -> Iterator[None]:
    """Keep a finding dismissed if the block only corrects a typo in its quotes, from which its id is made."""
    before = _findings_of_code(project) if project.decisions.dismissed_ids() else []
    dismissed = set(before) - set(project.decisions.undismissed(before))
    yield
    known = {each.id for each in before}
    after = _findings_of_code(project) if dismissed else []
    new = [each for each in after if each.id not in known]
    project.decisions.follow({each.id: old.id for each in new for old in dismissed if _is_retyped(old, each)})
    _note_dismissed_quotes(project, [*before, *after])


@contextmanager
def keep_dismissals_in_place(project: Project) -> Iterator[None]:
    """Keep findings dismissed by their location, for a block such as a rename that changes quotes and moves nothing."""
    old_ids = _ids_by_place(_findings_of_code(project) if project.decisions.dismissed_ids() else [])
    yield
    new_ids = _ids_by_place(_findings_of_code(project) if old_ids else [])
    project.decisions.follow({new: old_ids[place] for place, new in new_ids.items() if place in old_ids})


def _findings_of_code(project: Project) -> list[Finding]:
    """Run the checks on the whole book, unless they have been run on just what they would read now."""
    position, story = project.journal.position(), project.story.load()
    key = code_stamp() + project.check_inputs.fingerprint(story)
    if (kept := project.cache.get(_FINDINGS, key)) is not None:
        return [Finding(**each) for each in kept]
    from core.continuity.checks.run_checks import run_checks

    book = project.check_inputs.book(story)
    found = run_checks(book) if book.chapters else []
    if project.journal.position() == position:  # Or another process has changed the book under the checks.
        project.cache.put(_FINDINGS, key, [each.model_dump(mode="json") for each in found])
    _note_dismissed_quotes(project, found)
    return found


def _note_dismissed_quotes(project: Project, findings: Sequence[Finding]) -> dict[str, Sequence[str]]:
    """Keep the latest known quotes of each dismissed finding, so that an edit elsewhere needs no checks."""
    if not (dismissed := project.decisions.dismissed_ids()):
        return {}
    known = (project.cache.get(_DISMISSED, code_stamp()) or {}) | {each.id: each.evidence for each in findings}
    project.cache.put(_DISMISSED, code_stamp(), quotes := {key: known.get(key, ()) for key in dismissed})
    return quotes


def _is_retyped(old: Finding, new: Finding) -> bool:
    pairs = zip(old.evidence, new.evidence, strict=False)
    return old.check_type == new.check_type and all(mistyped_span(was, now) for was, now in pairs)


def _ids_by_place(findings: Collection[Finding]) -> dict[tuple[object, ...], str]:
    seen: Counter[tuple[object, ...]] = Counter()
    ids: dict[tuple[object, ...], str] = {}
    for finding in findings:
        seen[key := (finding.location, finding.check_type, finding.severity)] += 1
        ids[(*key, seen[key])] = finding.id
    return ids
