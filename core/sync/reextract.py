"""Have a model read what only rules have read: imported chapters, and the passages that the author edited.

It needs no checkpoints. Chapters go in waves, each accepted as one change, and a wave that is cut short asks the same
questions again, whose replies are kept.
"""

from collections import Counter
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
from core.story.facts import Entity, Proposal, best_proposals
from core.story.plan import MOST_SHEETS, Act, Character, Story
from core.story.position import END
from core.story.relations import APPEARS_IN
from core.story.threads import ThreadMove
from core.sync.edited_versions import DISPLACED, displaced_facts
from core.sync.fact_carryover import paragraph_ids
from core.text.paragraphs import paragraphs
from core.writing.summaries import amend_summary, condense, read_chapter

_WAVE = 8

_Summary = tuple[str, tuple[ThreadMove, ...]]


def catch_up(run: Run, whole: Collection[int]) -> None:
    """Of a chapter that no model has read, only the edits are read, unless its id is in `whole`."""
    chapters = run.project.chapters
    due = [slot for slot in chapters.stale() if slot.id in whole or chapters.version(slot).awaits_reading]
    for wave in (due[start : start + _WAVE] for start in range(0, len(due), _WAVE)):
        run.progress.step(f"Reading chapter{'s' * (len(wave) > 1)} {', '.join(str(slot.number) for slot in wave)}")
        _read_wave(run, wave, whole)


def pass_over(project: Project, chapter_ids: Collection[int]) -> None:
    """Mark the edits to these chapters as needing no reading, since they change nothing in the story.

    No model is called. Their facts follow the corrected words, and the former summary is back in use. A chapter that
    has no summary to go back to, such as a new one, still waits for one.
    """
    chapters = project.chapters
    with project.working_files.edit_lock:
        due = [chapters.version(slot) for slot in chapters.stale() if slot.id in chapter_ids]
        if not (due := [version for version in due if version.awaits_reading]):
            return
        with project.journal.batch():
            for version in due:
                refs = {key: ref for key, ref in version.refs.items() if not key.startswith("former_")}
                if "former_summary_ref" in version.refs:
                    refs["summaries_ref"] = version.refs["former_summary_ref"]
                facts = best_proposals(displaced_facts(project.content, version), chapters.proposals(version))
                passed = _with_facts(project, version.model_copy(update={"refs": refs, "unread": ()}), facts)
                chapters.record(passed)
                chapters.accept(passed, ends_attempt=False)


def _read_wave(run: Run, wave: Sequence[ChapterSlot], whole: Collection[int]) -> None:
    project, chapters, parallel = run.project, run.project.chapters, run.project.settings.run.parallel
    versions = [chapters.version(slot) for slot in wave]
    to_read = [_to_read(run, slot, version, slot.id in whole) for slot, version in zip(wave, versions, strict=True)]
    extractor = Extractor(project.canon, _authors_word(project), run.progress.notice, parallel, corrects_book=True)
    pool = ThreadPoolExecutor(parallel)
    try:
        summaries: dict[int, Future[_Summary]] = {
            version.chapter_id: pool.submit(_sum_up, run, version, each.chapter, each.asker.model)
            for version, each in zip(versions, to_read, strict=True)
            if "summaries_ref" not in version.refs and (version.chapter_id in whole or not version.by_rules)
        }
        extractor.read(to_read, pool)
        read = [
            _as_read(project, version, each.proposals, summaries.get(version.chapter_id), version.chapter_id in whole)
            for version, each in zip(versions, to_read, strict=True)
        ]
    finally:
        pool.shutdown(cancel_futures=True)
    with project.working_files.edit_lock:
        with project.journal.batch():
            current = {slot.id: slot.version for slot in chapters.stale()}
            for version in read:
                chapters.record(version)
                if current.get(version.chapter_id) == version.version:
                    chapters.accept(version, ends_attempt=False)
            done = {
                version.chapter_id: version for version in read if current.get(version.chapter_id) == version.version
            }
            _correct_chapters(project, extractor.corrections, done)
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


def _as_read(
    project: Project, version: Version, facts: Sequence[Proposal], summing_up: Future[_Summary] | None, whole: bool
) -> Version:
    refs, moves = {key: ref for key, ref in version.refs.items() if key != DISPLACED}, version.threads
    if summing_up:
        summary, moves = summing_up.result()
        refs = {key: ref for key, ref in refs.items() if not key.startswith("former_")}
        name = chapter_identifier(version.chapter_id)
        refs["summaries_ref"] = project.content.save_list_of_texts([summary], "summaries", name)
    update = {"refs": refs, "threads": moves, "by_rules": version.by_rules and not whole, "unread": ()}
    return _with_facts(project, version.model_copy(update=update), facts)


def _with_facts(project: Project, version: Version, facts: Sequence[Proposal]) -> Version:
    name = chapter_identifier(version.chapter_id)
    ref = project.content.save_json([found.model_dump() for found in facts], "extracted_relationships", name)
    return version.model_copy(update={"refs": version.refs | {"extracted_relationships_ref": ref}})


def _authors_word(project: Project) -> AuthorOverrides:
    return AuthorOverrides.of(project.canon, project.story.load().cast, is_import="import" in project.story.brief())


def _correct_chapters(project: Project, corrections: CastCorrections, just_read: dict[int, Version]) -> None:
    """Put right the guesses that the model overruled, wherever the book has them: in its facts and its scene cards."""
    if not (entities := corrections.entities):
        return
    chapters, word = project.chapters, _authors_word(project)
    naming = project.canon.chapters_naming({entity.name for entity in entities})
    known, no_people = project.canon.graph().get_identities(entities, END), {e.name for e in corrections.retyped}
    for slot in (slot for slot in chapters.slots() if slot.version and slot.id in naming):
        version = corrected = just_read.get(slot.id) or chapters.version(slot)
        chapter, facts = chapters.read(version, slot.number), chapters.proposals(version)
        if set(applied := corrections.applied(chapter, facts, word, known)) != set(facts):
            corrected = _with_facts(project, version, best_proposals(applied))
        cards = project.content.load_json(version.refs["chapter_plan_ref"])
        if any(no_people & set(card["characters"]) for card in cards):
            cards = [card | {"characters": [n for n in card["characters"] if n not in no_people]} for card in cards]
            plan = project.content.save_json(cards, "chapter_plan", chapter_identifier(slot.id))
            corrected = corrected.model_copy(update={"refs": corrected.refs | {"chapter_plan_ref": plan}})
        if corrected != version:
            chapters.record(corrected)
            chapters.accept(corrected, ends_attempt=False)


def _correct_sheets(run: Run, corrections: CastCorrections) -> None:
    """Take out the blank sheets that an import made for what is no person, or for someone's second name."""
    project = run.project
    if not corrections.entities or "import" not in project.story.brief():
        return
    merged = project.canon.graph().get_identities(corrections.entities, END)
    if corrections.sheets(project.story.load().cast, merged) != project.story.load().cast:
        project.edits.take().report(run.progress)
        story = project.story.load()
        project.story.commit(story.model_copy(update={"cast": corrections.sheets(story.cast, merged)}))
        project.working_files.publish()


def _sum_up(run: Run, version: Version, chapter: Chapter, model: Model) -> _Summary:
    project, language = run.project, run.project.story.load().bible.language
    if "former_summary_ref" in version.refs:
        former, scenes = (
            project.content.load_list_of_texts(version.refs[f"former_{name}_ref"]) for name in ("summary", "scenes")
        )
        was = [block for scene in scenes for block in paragraphs(scene)]
        if amended := amend_summary(" ".join(former), was, chapter, language, model):
            return amended, version.threads
    summary, moves = read_chapter(chapter, project.chapters.threads(before=chapter.number), language, model)
    return summary, tuple(moves)


def outline_what_is_written(run: Run) -> None:
    """A written chapter's blank synopsis is its summary, and a written act's is theirs rolled up: none is invented."""
    project = run.project
    if project.story.load().is_planned:
        return
    story, accepted = project.story.load(), project.chapters.accepted()
    summaries = {
        key: version.refs["summaries_ref"] for key, version in accepted.items() if "summaries_ref" in version.refs
    }
    entries = [
        entry
        if entry.synopsis or entry.id not in summaries
        else entry.model_copy(update={"synopsis": project.content.load_json(summaries[entry.id])[0]})
        for entry in story.chapters
    ]
    acts = list(story.acts)
    for index, act in enumerate(acts):
        own = [entry for entry in entries if entry.act == index + 1]
        if not act.summary and own and all(entry.id in accepted for entry in own):
            model = run.models.get("extract", project.story.attempt())
            acts[index] = Act(title=act.title, summary=condense([e.synopsis for e in own], story.bible.language, model))
    with project.working_files.edit_lock:
        project.edits.take().report(run.progress)
        if project.story.load() == story:
            planned = {"chapters": tuple(entries), "acts": tuple(acts), "cast": _with_missed_people(project, story)}
            project.story.commit(story.model_copy(update=planned), planned=True)
            project.working_files.publish()


def _with_missed_people(project: Project, story: Story) -> tuple[Character, ...]:
    """An import's sheets, and one for each person whom it missed and the model met in several scenes.

    Only at the first planning: after that, a person without a sheet is the author's choice.
    """
    if "import" not in project.story.brief() or any(entry.synopsis for entry in story.chapters):
        return story.cast
    facts = [fact for fact in project.canon.facts_of(list(project.chapters.accepted())) if fact.relation == APPEARS_IN]
    sheets = [Entity("Character", name) for sheet in story.cast for name in (sheet.name, *sheet.aliases)]
    same = project.canon.graph().get_identities([*sheets, *(fact.subject for fact in facts)], END)
    scenes = Counter(person for person, _ in {(same[fact.subject], fact.position): None for fact in facts})
    have = {same[each] for each in sheets}
    missed = [
        each for each, count in scenes.most_common() if each.type == "Character" and count > 1 and each not in have
    ]
    return (*story.cast, *(Character(name=each.name) for each in missed[: max(0, MOST_SHEETS - len(story.cast))]))
