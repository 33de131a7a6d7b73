"""Read a draft for continuity, and keep what was found with the version that is accepted."""

from collections.abc import Sequence
from typing import NamedTuple

from core.continuity.book_text import BookText
from core.continuity.conflicts import OpenConflict, locate_conflict
from core.continuity.paragraphs import Paragraph, chapter_paragraphs
from core.continuity.records import ChapterReading, Conflict, OwedChapter, Record
from core.continuity.thread_reading import ThreadQuestions
from core.langgraph.state import NarrativeState
from core.langgraph.step import Step
from core.llm.messages import Reuse
from core.story.base import fingerprint
from core.story.chapter import split_chapter


class DraftReading(NamedTuple):
    """The conflicts that stand in a draft, and what they were looked for against."""

    conflicts: list[OpenConflict]
    reading: ChapterReading | None


def read_continuity(step: Step) -> NarrativeState:
    """Have a model read the draft against what came before.

    A new draft is read whole. After a mend or the rewrite of a passage, only its new paragraphs are asked about.
    """
    if not (judge := step.run.judge()):
        return {}
    step.progress.step(f"Chapter {step.number}: reading it for continuity")
    basis, book, checksum = _basis(step), _book(step), step.state["scene_drafts_ref"]["checksum"]
    reader, known = step.run.reader(judge, book), draft_reading(step, book)
    new = None if is_reading_outdated(step) else _new_paragraphs(step, book)
    conflicts, reading = [each for each in known.conflicts if _stays(step, each, new)], known.reading
    plan = reader.plan(step.state["chapter_id"], focus=new or ())
    if new is None or new:
        answer = reader.answer(plan, step.project.settings.run.parallel, _readings_to_come(step))
        step.run.tell_of_dropped(answer.dropped)
        conflicts += reader.conflicts(answer.proved, conflicts)
        reader.record_threads(plan, answer)
    elif plan.threads and not step.project.threads.in_chapter(step.story, step.chapter).is_read:
        reader.save_threads(plan.threads.ask(judge, plan.text))
    if new is None:
        reading = reader.reading(plan, checksum)
    elif reading and plan.is_whole:
        reading = reading.model_copy(update={"scenes_checksum": checksum})
    found = {
        "conflicts": [each.record.model_dump(mode="json") for each in conflicts],
        "reading": reading and reading.model_dump(mode="json"),
        "basis": basis,
    }
    return {"continuity_ref": step.content.save_json(found, "quality_feedback", f"{step.identifier}_continuity")}


def is_reading_outdated(step: Step) -> bool:
    """Tell whether earlier prose, the author's notes or the threads have changed since the draft was read.

    No sweep sees a draft.
    """
    ref = step.state.get("continuity_ref")
    return bool(ref and step.content.load_json(ref)["basis"] != _basis(step))


def draft_reading(step: Step, book: BookText | None = None) -> DraftReading:
    """Load the latest reading of the draft, or before there is one, what is known of the accepted version."""
    continuity, chapter_id = step.project.continuity, step.state["chapter_id"]
    if ref := step.state.get("continuity_ref"):
        found = step.content.load_json(ref)
        book = book or (_book(step) if found["conflicts"] else None)
        conflicts = (locate_conflict(Conflict(**each), book) for each in found["conflicts"] if book)
        return DraftReading(
            [each for each in conflicts if each], found["reading"] and ChapterReading(**found["reading"])
        )
    if step.base is None:
        return DraftReading([], None)
    own = [each for each in continuity.conflicts(book or _book(step)) if each.here.paragraph.chapter_id == chapter_id]
    is_swept = continuity.records.get(OwedChapter, chapter_id) is None
    return DraftReading(own, continuity.records.get(ChapterReading, chapter_id) if is_swept else None)


def records_to_keep(step: Step, *, is_accepted: bool) -> list[Record]:
    """List what to store of the draft's reading.

    The conflicts of a version that is not accepted are kept too. They show if the author goes to it.
    """
    conflicts, reading = draft_reading(step)
    records = step.project.continuity.records
    found: list[Record] = [*(each.record for each in conflicts), *([reading] if reading and is_accepted else [])]
    return [each for each in found if records.get(type(each), each.key) != each]


def _readings_to_come(step: Step) -> Reuse:
    """Count the chapters still to be written. Each takes long enough to outlast a cache of a few minutes."""
    unwritten = 0 if step.base else len(step.story.chapters) - step.number
    return Reuse(
        step.run.chapters_to_come, max(unwritten, 2 * (step.story.bible.ongoing and not step.base)), lasting=True
    )


def _basis(step: Step) -> str:
    digests = step.project.chapters.cache.current()
    earlier = [digest.scenes_checksum for number, digest in digests.items() if number < step.number]
    notes, asked = step.project.continuity.load_notes(), ThreadQuestions.of(step.story.threads, step.number)
    return fingerprint(earlier, [*(note.text for note in notes), *(each.text for each in asked.due), *asked.hidden])


def _book(step: Step) -> BookText:
    title = step.base.title if step.base else split_chapter(step.content.load_text(step.state["draft_ref"]))[0]
    return step.project.continuity.book(chapter_paragraphs(step.chapter, title))


def _new_paragraphs(step: Step, book: BookText) -> list[Paragraph] | None:
    """List the paragraphs that are new since the last reading, or give None if the whole draft is to be read."""
    best = step.state.get("best_version") if step.state.get("continuity_ref") or step.base else None
    if not (former := step.version(best) if best else None if step.is_anew else step.base):
        return None
    known = {each.id for each in chapter_paragraphs(step.project.chapters.read(former, step.number), "")}
    return [each for each in book.chapter(step.state["chapter_id"]) if each.id not in known]


def _stays(step: Step, conflict: OpenConflict, new: Sequence[Paragraph] | None) -> bool:
    """Tell whether a known conflict is kept without asking again.

    One in new text is for this reading to find again, unless it cannot, or the author has dismissed it.
    """
    sides = [conflict.here.paragraph, conflict.there and conflict.there.paragraph]
    if conflict.there is None or (new is not None and not any(each in sides for each in new)):
        return True
    return not step.project.decisions.undismissed([conflict.finding(())])
