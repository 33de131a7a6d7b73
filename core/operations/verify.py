"""Check that everything stored is still what was saved."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import text

from core.errors import SagaError
from core.project import Project
from core.storage.database import DATABASE
from core.storage.journal_lines import JOURNAL


@dataclass(frozen=True)
class Problem:
    path: str
    problem: str


@dataclass(frozen=True)
class Verification:
    """An edited working file is the author's right, so it is listed and is no problem."""

    checked: int
    problems: list[Problem]
    edited: list[str]


def verify(project: Project) -> Verification:
    expected = project.content.listed() | {ref["path"]: ref["checksum"] for ref in project.story.refs().values()}
    for slot in project.chapters.slots():
        for version, _ in project.chapters.versions(slot.id):
            expected |= {ref["path"]: ref["checksum"] for ref in version.refs.values()}
    problems = [*_content_problems(project, expected), *_record_problems(project)]
    return Verification(len(expected), problems, project.working.edited())


def _content_problems(project: Project, expected: dict[str, str]) -> Iterator[Problem]:
    for path, checksum in sorted(expected.items()):
        try:
            project.content.read(path, checksum)
        except FileNotFoundError:
            yield Problem(path, "missing")
        except SagaError:
            yield Problem(path, "changed since it was saved: its checksum differs")
        except OSError as error:
            yield Problem(path, f"unreadable: {error.strerror}")


def _record_problems(project: Project) -> Iterator[Problem]:
    try:
        project.journal.salvage()
    except SagaError as error:
        yield Problem(JOURNAL, str(error))
    if (verdict := project.database.scalar(text("PRAGMA integrity_check(1)"))) != "ok":
        yield Problem(DATABASE, f"damaged: {verdict}")
