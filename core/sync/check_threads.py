"""Have a model read accepted chapters for the planned threads, where the text or the plan has changed since it did."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from core.continuity.judge import Judge
from core.continuity.parallel import map_in_parallel
from core.continuity.records import OwedChapter, ThreadMark, ThreadReading
from core.continuity.thread_reading import THREAD_CHECK, ThreadQuestions
from core.continuity.thread_tracking import ChapterThreads, text_id
from core.llm.messages import Question
from core.project import Project
from core.story.base import fingerprint

if TYPE_CHECKING:
    from core.run import Run


def unread_for_threads(project: Project, numbers: Collection[int] | None = None) -> list[ChapterThreads]:
    """List those of these chapters, or of all, whose present text has not been asked all that the threads ask."""
    written = project.threads.in_accepted(project.story.load())
    return [each for number, each in written.items() if (numbers is None or number in numbers) and not each.is_read]


def thread_questions(judge: Judge, chapters: Sequence[ChapterThreads]) -> list[Question]:
    """List the requests that reading these chapters would pay for."""
    requests = (request for each in chapters for request in _asked(each).requests(judge, each.paragraphs))
    return [question for question, _ in requests if not judge.model.has_answered(question, THREAD_CHECK)]


def read_for_threads(run: "Run", judge: Judge, chapters: Sequence[ChapterThreads]) -> None:
    """Read these chapters. Each is recorded when it is read, so a run that is stopped loses nothing."""
    reader = run.reader(judge, run.project.continuity.book())
    readings = map_in_parallel(chapters, lambda one: _asked(one).ask(judge, one.paragraphs), reader.parallel)
    for index, reading in readings:
        reader.save_threads(reading)
        run.progress.step(f"Read chapter {chapters[index].chapter.number} for its clues and secrets")


def check_edited_threads(
    run: "Run", judge: Judge, is_agreed: Callable[[Sequence[Question]], bool], *, is_same_story: bool
) -> bool:
    """Read the chapters that were edited, and any that were read once and are now asked more. False if declined.

    If the edits left the story the same, a reading whose quotes all stand is kept, so a typo costs nothing.
    """
    records = run.project.continuity.records
    edited = {int(each.key): each for each in records.all(OwedChapter)}
    unread = [each for each in unread_for_threads(run.project) if each.readings or each.chapter.id in edited]
    if is_same_story and unread:
        records.save([kept for each in unread for kept in _kept(run.project, each, edited.get(each.chapter.id))])
        unread = unread_for_threads(run.project, [each.chapter.number for each in unread])
    if agreed := not unread or is_agreed(thread_questions(judge, unread)):
        read_for_threads(run, judge, unread)
    return agreed


def _asked(chapter: ChapterThreads) -> ThreadQuestions:
    return ThreadQuestions.of(chapter.threads, chapter.chapter.number)


def _kept(project: Project, now: ChapterThreads, owed: OwedChapter | None) -> Iterator[ThreadReading]:
    """Copy the readings of the text that an edit replaced."""
    former = text_id(project.continuity.former_text(owed)) if owed else ""
    for reading in (each for each in now.readings if each.text_id == former):
        marks: list[ThreadMark] = []
        for mark in reading.marks:
            if mark.quote and not (found := now.find(mark.quote)):
                break
            marks.append(mark.model_copy(update={"quote": found.text}) if mark.quote and found else mark)
        else:
            changed = {"text_id": text_id(now.paragraphs), "marks": tuple(marks)}
            yield reading.model_copy(update=changed | {"key": fingerprint(reading.key, changed["text_id"])})
