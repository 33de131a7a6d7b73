"""Have a model extract facts and summaries from imported chapters, and from passages that the author edited.

It needs no checkpoints. Chapters go in batches, each committed as one change. A batch that is cut short asks the same
questions again, and their replies are kept.
"""

from collections.abc import Collection, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from core.book.chapters import ChapterSlot
from core.book.versions import Version
from core.extraction.cast_corrections import AuthorOverrides, CastCorrections
from core.extraction.extractor import ChapterToRead, Extractor
from core.llm.asker import Asker
from core.llm.model import Model
from core.project import Project
from core.run import Run
from core.story.chapter import Chapter, chapter_identifier
from core.story.facts import Proposal, best_proposals
from core.story.position import END
from core.story.threads import ThreadMove
from core.sync.commit import book_change, commit_chapter
from core.sync.edited_versions import DISPLACED, displaced_facts, with_cards, with_facts
from core.sync.edits import apply_edits
from core.sync.fact_carryover import paragraph_ids
from core.text.paragraphs import paragraphs
from core.writing.summaries import amend_summary, summarise_chapter

_BATCH = 8

_Summary = tuple[str, tuple[ThreadMove, ...]]


def reextract_chapters(run: Run, whole: Collection[int]) -> None:
    """Have a model find the facts in edited paragraphs, and bring summaries up to date.

    Of a chapter that no model has read, only the edits are read, unless its id is in `whole`.
    """
    chapters = run.project.chapters
    due = [slot for slot in chapters.stale() if slot.id in whole or chapters.version(slot).awaits_reading]
    for batch in (due[start : start + _BATCH] for start in range(0, len(due), _BATCH)):
        run.progress.step(f"Reading chapter{'s' * (len(batch) > 1)} {', '.join(str(slot.number) for slot in batch)}")
        _read_batch(run, batch, whole)


def skip_reextraction(project: Project, chapter_ids: Collection[int]) -> None:
    """Mark the edits to these chapters as needing no reading, since they change nothing in the story.

    No model is called. Their facts follow the corrected words, and the former summary is back in use. A chapter that
    has no summary to go back to, such as a new one, still waits for one.
    """
    chapters = project.chapters
    with project.working_files.edit_lock:
        due = [chapters.version(slot) for slot in chapters.stale() if slot.id in chapter_ids]
        if not (due := [version for version in due if version.awaits_reading]):
            return
        with book_change(project):
            for version in due:
                refs = {key: ref for key, ref in version.refs.items() if not key.startswith("former_")}
                if "former_summary_ref" in version.refs:
                    refs["summaries_ref"] = version.refs["former_summary_ref"]
                facts = best_proposals(displaced_facts(project.content, version), chapters.proposals(version))
                passed = with_facts(project, version.model_copy(update={"refs": refs, "unread": ()}), facts)
                commit_chapter(project, passed, ends_attempt=False)


def _read_batch(run: Run, batch: Sequence[ChapterSlot], whole: Collection[int]) -> None:
    project, chapters, parallel = run.project, run.project.chapters, run.project.settings.run.parallel
    versions = [chapters.version(slot) for slot in batch]
    to_read = [_to_read(run, slot, version, slot.id in whole) for slot, version in zip(batch, versions, strict=True)]
    extractor = Extractor(project.canon, _authors_word(project), run.progress.notice, parallel, corrects_book=True)
    pool = ThreadPoolExecutor(parallel)
    try:
        summaries: dict[int, Future[_Summary]] = {
            version.chapter_id: pool.submit(_summarise, run, version, each.chapter, each.asker.model)
            for version, each in zip(versions, to_read, strict=True)
            if "summaries_ref" not in version.refs and (version.chapter_id in whole or not version.by_rules)
        }
        extractor.read(to_read, pool)
        read = [
            _updated_version(
                project, version, each.proposals, summaries.get(version.chapter_id), version.chapter_id in whole
            )
            for version, each in zip(versions, to_read, strict=True)
        ]
    finally:
        pool.shutdown(cancel_futures=True)
    with project.working_files.edit_lock:
        with book_change(project):
            current = {slot.id: slot.version for slot in chapters.stale()}
            done = {each.chapter_id: each for each in read if current.get(each.chapter_id) == each.version}
            for version in read:
                if version.chapter_id in done:
                    commit_chapter(project, version, ends_attempt=False)
                else:  # The author has changed the chapter meanwhile.
                    chapters.record(version)
            correct_chapters(project, extractor.corrections, done)
        _correct_sheets(run, extractor.corrections)


def _to_read(run: Run, slot: ChapterSlot, version: Version, whole: bool) -> ChapterToRead:
    project = run.project
    chapter, whole = project.chapters.read(version, slot.number), whole and version.by_rules
    unread = {
        scene.number: [n for n, each in enumerate(paragraph_ids(scene), 1) if each in version.unread and not whole]
        for scene in chapter.scenes
    }
    return ChapterToRead(
        chapter,
        Asker(run.models.get("extract", slot.attempt_name), project.story.load().bible.language, "reader"),
        {number: changed for number, changed in unread.items() if whole or changed},
        project.chapters.proposals(version),
        displaced_facts(project.content, version),
    )


def _updated_version(
    project: Project, version: Version, facts: Sequence[Proposal], summary_task: Future[_Summary] | None, whole: bool
) -> Version:
    refs, moves = {key: ref for key, ref in version.refs.items() if key != DISPLACED}, version.threads
    if summary_task:
        summary, moves = summary_task.result()
        refs = {key: ref for key, ref in refs.items() if not key.startswith("former_")}
        name = chapter_identifier(version.chapter_id)
        refs["summaries_ref"] = project.content.save_list_of_texts([summary], "summaries", name)
    update = {"refs": refs, "threads": moves, "by_rules": version.by_rules and not whole, "unread": ()}
    return with_facts(project, version.model_copy(update=update), facts)


def _authors_word(project: Project) -> AuthorOverrides:
    return AuthorOverrides.of(project.canon, project.story.load().cast, is_import=project.story.is_imported())


def correct_chapters(project: Project, corrections: CastCorrections, just_read: dict[int, Version]) -> None:
    """Put right the guesses that were overruled, wherever the book has them: in its facts and its scene cards."""
    if not (entities := corrections.entities):
        return
    chapters, word = project.chapters, _authors_word(project)
    naming = project.canon.chapters_naming({entity.name for entity in entities})
    known, no_people = project.canon.graph().get_identities(entities, END), {e.name for e in corrections.retyped}
    for slot in (slot for slot in chapters.slots() if slot.version and slot.id in naming):
        version = corrected = just_read.get(slot.id) or chapters.version(slot)
        chapter, facts = chapters.read(version, slot.number), chapters.proposals(version)
        if set(applied := corrections.applied(chapter, facts, word, known)) != set(facts):
            corrected = with_facts(project, version, best_proposals(applied))
        cards = project.content.load_json(version.refs["chapter_plan_ref"])
        if any(no_people & set(card["characters"]) for card in cards):
            cards = [card | {"characters": [n for n in card["characters"] if n not in no_people]} for card in cards]
            corrected = with_cards(project, corrected, cards)
        if corrected != version:
            commit_chapter(project, corrected, ends_attempt=False)


def _correct_sheets(run: Run, corrections: CastCorrections) -> None:
    """Take out the blank sheets that an import made for what is no person, or for someone's second name."""
    project = run.project
    if not corrections.entities or not project.story.is_imported():
        return
    merged = project.canon.graph().get_identities(corrections.entities, END)
    if corrections.sheets(project.story.load().cast, merged) != project.story.load().cast:
        apply_edits(project, run.progress)
        story = project.story.load()
        with book_change(project):
            project.story.commit(story.model_copy(update={"cast": corrections.sheets(story.cast, merged)}))


def _summarise(run: Run, version: Version, chapter: Chapter, model: Model) -> _Summary:
    project, language = run.project, run.project.story.load().bible.language
    if "former_summary_ref" in version.refs:
        former, scenes = (
            project.content.load_list_of_texts(version.refs[f"former_{name}_ref"]) for name in ("summary", "scenes")
        )
        was = [block for scene in scenes for block in paragraphs(scene)]
        if amended := amend_summary(" ".join(former), was, chapter, language, model):
            return amended, version.threads
    summary, moves = summarise_chapter(chapter, project.chapters.threads(before=chapter.number), language, model)
    return summary, tuple(moves)
