"""Group the findings by cause, each with its passages as they stand in the book. No model is called."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import get_args

from core.continuity.book_text import BookText
from core.continuity.checks.repetition import is_about_phrase
from core.continuity.records import Conflict, StalePlan
from core.project import Project
from core.story.findings import STALE_PLAN, Finding, Severity
from core.story.position import Location
from core.sync.findings import all_findings

_AROUND = 220
"""Characters of a quote's paragraph that are given on each side of it."""


@dataclass(frozen=True)
class QuotedPassage:
    """One side of a finding: a quote, with the words around it if it is in the prose.

    `place` has the form of a finding's `against`. It is `fixable` if a model may be asked to rewrite it.
    That takes a `swap` if it is the side that a fix would otherwise keep.
    """

    place: str | None
    quote: str
    before: str = ""
    after: str = ""
    taken_out: bool = False
    fixable: bool = False
    swap: bool = False
    note: str = ""
    """The key of the author's note or part of the plan that has it, such as `sheet:NAME`."""


@dataclass(frozen=True)
class ShownFinding:
    """A finding with its own passage, and then those that it disagrees with."""

    finding: Finding
    passages: list[QuotedPassage]
    of_phrase: bool


@dataclass(frozen=True)
class FindingGroup:
    """The findings of one cause. `after_edit` says that checking an edit of the author's brought them up."""

    id: str
    about: str
    severity: Severity
    after_edit: bool
    findings: list[ShownFinding]


def finding_groups(project: Project) -> tuple[list[FindingGroup], list[FindingGroup]]:
    """Return the open findings and the dismissed ones, the most severe first, and otherwise in the book's order."""
    found, book = all_findings(project), project.continuity.book()
    still_open = project.decisions.undismissed(found)
    open_ids = {each.id for each in still_open}
    conflicts = {each.record.key: each.record for each in project.continuity.conflicts(book)}
    notes = {key: each.there[0].note for key, each in conflicts.items()}
    notes |= {each.key: each.part for each in project.continuity.records.all(StalePlan)}
    dismissed = (each for each in found if each.id not in open_ids)
    return _grouped(still_open, book, conflicts, notes), _grouped(dismissed, book, conflicts, notes)


def _grouped(
    findings: Iterable[Finding], book: BookText, conflicts: Mapping[str, Conflict], notes: Mapping[str, str]
) -> list[FindingGroup]:
    causes: dict[str, list[Finding]] = defaultdict(list)
    for finding in sorted(findings, key=lambda each: get_args(Severity).index(each.severity)):
        causes[finding.cause or finding.id].append(finding)
    of_edits = {key for key, each in conflicts.items() if each.edit}
    return [
        FindingGroup(
            key,
            own[0].about or own[0].message,
            own[0].severity,
            any(each.id in of_edits or each.check_type == STALE_PLAN for each in own),
            [
                ShownFinding(
                    each, _passages(each, book, conflicts.get(each.id), notes.get(each.id, "")), is_about_phrase(each)
                )
                for each in own
            ],
        )
        for key, own in causes.items()
    ]


def _passages(finding: Finding, book: BookText, conflict: Conflict | None, note: str) -> list[QuotedPassage]:
    here, *others = finding.evidence or ("",)
    keeps_here = bool(conflict and conflict.keeps_here)
    passages = [_in_prose(book, finding.location, here, fixable=finding.in_prose, swap=keeps_here)]
    for quote in dict.fromkeys(others):
        if (there := Location.parse(finding.against)) and not finding.taken_out:
            passages.append(_in_prose(book, there, quote, fixable=finding.in_prose, swap=not keeps_here))
        else:
            passages.append(QuotedPassage(finding.against, quote, taken_out=finding.taken_out, note=note))
    return passages


def _in_prose(book: BookText, location: Location, quote: str, *, fixable: bool, swap: bool) -> QuotedPassage:
    paragraph = book.at(location)
    before, _, after = paragraph.text.partition(quote) if paragraph and quote and quote in paragraph.text else ("",) * 3
    if len(before) > _AROUND:
        before = f"…{before[-_AROUND:].split(' ', 1)[-1]}"
    if len(after) > _AROUND:
        after = f"{after[:_AROUND].rsplit(' ', 1)[0]}…"
    is_free = paragraph is not None and not book.slots[paragraph.chapter_id].locked
    return QuotedPassage(str(location), quote, before, after, fixable=fixable and is_free, swap=swap)
