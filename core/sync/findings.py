"""List the findings in accepted chapters, and keep dismissals through changes of wording. No model is called."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from core.project import Project
from core.storage.result_cache import code_stamp
from core.story.findings import Finding
from core.text.quotes import mistyped_span

_FACT_COMPARISONS = ("timeline", "character_state", "setting")
_FINDINGS = "findings_of_code"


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


@contextmanager
def keep_dismissals_through_typos(project: Project) -> Iterator[None]:
    """Keep a finding dismissed if the block only corrects a typo in its quotes, from which its id is made."""
    before = _findings_of_code(project) if project.decisions.has_dismissals() else []
    dismissed = set(before) - set(project.decisions.undismissed(before))
    yield
    known = {each.id for each in before}
    new = [each for each in _findings_of_code(project) if each.id not in known] if dismissed else []
    project.decisions.follow({each.id: old.id for each in new for old in dismissed if _is_retyped(old, each)})


@contextmanager
def keep_dismissals_in_place(project: Project) -> Iterator[None]:
    """Keep findings dismissed by their location, for a block such as a rename that changes quotes and moves nothing."""
    old_ids = _ids_by_place(_findings_of_code(project) if project.decisions.has_dismissals() else [])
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
    return found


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
