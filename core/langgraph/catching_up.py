"""Have a model read the chapters that only rules have read, such as imported ones.

It needs no checkpoints. Chapters go in waves, each accepted as one change, and a wave that is cut short asks the same
questions again, whose replies are kept.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from core.knowledge.carrying import combined, named_with
from core.knowledge.proposals import propose_chapter
from core.langgraph.run import Run
from core.manuscript.chapters import Slot, Version
from core.story.chapter import chapter_identifier
from core.story.facts import Proposal
from core.story.plan import Act
from core.writing.extraction import extract
from core.writing.summaries import condense, read_chapter

_WAVE = 8


def catch_up(run: Run) -> None:
    chapters, total = run.project.chapters, len(run.project.chapters.slots())
    while wave := chapters.stale()[:_WAVE]:
        run.progress.step(f"Reading chapters {wave[0].number} to {wave[-1].number} of {total}")
        pool = ThreadPoolExecutor(run.project.settings.run.parallel)
        try:
            versions = [finish() for finish in [_start_reading(run, slot, pool) for slot in wave]]
        finally:
            pool.shutdown(cancel_futures=True)
        with run.project.journal.together():
            for version in versions:
                chapters.record(version)
                chapters.accept(version)
    _outline_what_is_written(run)


def _start_reading(run: Run, slot: Slot, pool: ThreadPoolExecutor) -> Callable[[], Version]:
    """Sends the chapter's questions off. The function that it returns waits for the answers."""
    project, model = run.project, run.models.get("extract", slot.attempt_name)
    version, language = project.chapters.version(slot), project.story.load().bible.language
    chapter, name = project.chapters.read(version, slot.number), chapter_identifier(slot.id)
    by_rules = [Proposal(**found) for found in project.content.load_json(version.refs["extracted_relationships_ref"])]
    names = named_with(chapter, project.canon.graph(), by_rules)
    replies = [
        pool.submit(extract, scene, known, language, model) for scene, known in zip(chapter.scenes, names, strict=True)
    ]
    reading = pool.submit(read_chapter, chapter, project.chapters.threads(before=slot.number), language, model)

    def finish() -> Version:
        proposals = combined(propose_chapter(chapter, names, [reply.result() for reply in replies]), by_rules)
        summary, moves = reading.result()
        facts = [proposal.model_dump() for proposal in proposals]
        refs = version.refs | {
            "extracted_relationships_ref": project.content.save_json(facts, "extracted_relationships", name),
            "summaries_ref": project.content.save_list_of_texts([summary], "summaries", name),
            "threads_ref": project.content.save_json([move.model_dump() for move in moves], "threads", name),
        }
        return version.model_copy(update={"refs": refs, "threads": tuple(moves), "stale": False})

    return finish


def _outline_what_is_written(run: Run) -> None:
    """A written chapter's blank synopsis is its summary, and a written act's is theirs rolled up: none is invented."""
    project = run.project
    if project.story.load().is_planned:
        return
    project.story.sync()
    story, accepted = project.story.load(), project.chapters.accepted()
    entries = [
        entry
        if entry.synopsis or entry.id not in accepted
        else entry.model_copy(
            update={"synopsis": project.content.load_json(accepted[entry.id].refs["summaries_ref"])[0]}
        )
        for entry in story.chapters
    ]
    acts = list(story.acts)
    for index, act in enumerate(acts):
        own = [entry for entry in entries if entry.act == index + 1]
        if not act.summary and own and all(entry.id in accepted for entry in own):
            model = run.models.get("extract", project.story.attempt())
            acts[index] = Act(title=act.title, summary=condense([e.synopsis for e in own], story.bible.language, model))
    if not project.story.sync():
        project.story.commit_plan(story.model_copy(update={"chapters": tuple(entries), "acts": tuple(acts)}))
        project.working.publish()
