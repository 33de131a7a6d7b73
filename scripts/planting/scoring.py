"""Sets a planted book's findings against its cases."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from core.story.findings import Finding
from planting import running
from planting.books import Book, Case, Passage
from planting.novels import Paragraph, read

UNTRACED = "(untraced)"
"""The row for new findings in the novel's own text that quote no case."""


@dataclass
class Tally:
    errors: int = 0
    innocents: int = 0
    hits: int = 0
    false_alarms: int = 0
    failures: list[str] = field(default_factory=list)


def score(book: Book, corpus: Path, path: Path, tallies: dict[str, Tally]) -> None:
    origins = running.write(book, path)
    found = running.findings(path, [passage for case in book.cases for passage in case.passages])
    hit: set[Case] = set()
    unexplained = []
    for finding in found:
        origin = origins.get(str(finding.location))
        if isinstance(origin, Passage) and origin.case not in hit and _is_hit(finding, origin):
            hit.add(origin.case)
        elif finding.severity != "info" or (isinstance(origin, Passage) and _is_about_phrase(finding, origin)):
            unexplained.append((finding, origin))
    for finding, origin in _new(unexplained, book, corpus, path):
        case = origin.case if isinstance(origin, Passage) else _quoted_case(finding, book)
        tally = tallies.setdefault(case.kind.name if case else UNTRACED, Tally())
        tally.false_alarms += 1
        said = f"{finding.severity} {finding.check_type} at {finding.location}: {finding.message}"
        quotes = "".join(f"\n    > {quote[:200]}" for quote in finding.evidence)
        tally.failures.append(f"FALSE ALARM in {path.name}, {said}{quotes}{_shown(case) if case else ''}")
    for case in book.cases:
        tally = tallies.setdefault(case.kind.name, Tally())
        tally.errors += case.is_error
        tally.innocents += not case.is_error
        tally.hits += case in hit
        if case.is_error and case not in hit:
            tally.failures.append(f"MISSED in {path.name}{_shown(case)}")


def _is_hit(finding: Finding, passage: Passage) -> bool:
    kind = passage.case.kind
    right = (finding.check_type, finding.severity) == (kind.check_type, kind.severity)
    on_target = passage.case.is_error and passage.step.target
    return right and on_target and (kind.severity != "info" or _is_about_phrase(finding, passage))


def _is_about_phrase(finding: Finding, passage: Passage) -> bool:
    """Real prose has repetition of its own, so an info finding counts only if it shows the planted phrase."""
    phrase = passage.slots.get("phrase", "")
    shown = " ".join([finding.message, *finding.evidence]).casefold()
    return bool(phrase) and finding.check_type == "repetition" and phrase.casefold() in shown


def _new(
    found: list[tuple[Finding, Passage | Paragraph | None]], book: Book, corpus: Path, path: Path
) -> list[tuple[Finding, Passage | Paragraph | None]]:
    """Those that the same chapters do not give without the planting."""
    if all(isinstance(origin, Passage) for _, origin in found):
        return found
    source = book.novel.path(corpus)
    origins: running.Origins = {paragraph.location: paragraph for paragraph in read(source)}
    if book.real != read(source):
        source = path.with_stem(f"{path.stem}-untouched")
        origins = running.write(book, source, planted=False)
    before = Counter((f.check_type, f.severity, origins.get(str(f.location))) for f in running.untouched(source))
    new = []
    for finding, origin in found:
        key = (finding.check_type, finding.severity, origin)
        before[key] -= 1
        if before[key] < 0:
            new.append((finding, origin))
    return new


def _quoted_case(finding: Finding, book: Book) -> Case | None:
    quotes = [quote.strip("…") for quote in finding.evidence if len(quote) > 10]
    for case in book.cases:
        if any(quote in text for passage in case.passages for text in passage.texts for quote in quotes):
            return case
    return None


def _shown(case: Case) -> str:
    lines = [f"\n  {'an error' if case.is_error else 'a look-alike'}:"]
    for passage in case.passages:
        where = passage.places[0].location if passage.places else passage.step.into
        given = [" ".join(passage.slots.get(part, part) for part in fact) for fact in passage.step.facts]
        given += [f"{key}={value}".format_map(passage.slots) for key, value in passage.step.card.items()]
        mark = "*" if passage.step.target and case.is_error else " "
        lines.append(f"  {mark} {where}: {' ¶ '.join(passage.texts)[:400]}{f'  {given}' if given else ''}")
    return "\n".join(lines)
