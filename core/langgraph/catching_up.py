"""Have a model read what only rules have read: imported chapters, and the passages that the author edited.

It needs no checkpoints. Chapters go in waves, each accepted as one change, and a wave that is cut short asks the same
questions again, whose replies are kept.
"""

from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from core.knowledge.carrying import combined, named_with, paragraph_ids
from core.knowledge.proposals import propose_chapter
from core.langgraph.run import Run
from core.llm.model import Model
from core.manuscript.chapters import Slot
from core.manuscript.versions import Version
from core.story.chapter import Chapter, chapter_identifier
from core.story.plan import Act
from core.story.threads import ThreadMove
from core.text.layout import paragraphs
from core.writing.extraction import extract
from core.writing.summaries import amend_summary, condense, read_chapter

_WAVE = 8


def catch_up(run: Run, whole: Collection[int]) -> None:
    """Of a chapter that no model has read, only the edits are read, unless its id is in `whole`."""
    chapters = run.project.chapters
    due = [slot for slot in chapters.stale() if slot.id in whole or chapters.version(slot).awaits_reading]
    for wave in (due[start : start + _WAVE] for start in range(0, len(due), _WAVE)):
        run.progress.step(f"Reading chapter{'s' * (len(wave) > 1)} {', '.join(str(slot.number) for slot in wave)}")
        pool = ThreadPoolExecutor(run.project.settings.run.parallel)
        try:
            versions = [finish() for finish in [_start_reading(run, slot, pool, slot.id in whole) for slot in wave]]
        finally:
            pool.shutdown(cancel_futures=True)
        with run.project.working.turn, run.project.journal.together():
            current = {slot.id: slot.version for slot in chapters.stale()}
            for version in versions:
                chapters.record(version)
                if current.get(version.chapter_id) == version.version:
                    chapters.accept(version, ends_attempt=False)


def _start_reading(run: Run, slot: Slot, pool: ThreadPoolExecutor, whole: bool) -> Callable[[], Version]:
    """Sends the chapter's questions off. The function that it returns waits for the answers."""
    project, model = run.project, run.models.get("extract", slot.attempt_name)
    version, language = project.chapters.version(slot), project.story.load().bible.language
    chapter, earlier = project.chapters.read(version, slot.number), project.chapters.proposals(version)
    whole, by_rules = whole and version.by_rules, version.by_rules and not whole
    unread = {
        scene.number: [n for n, each in enumerate(paragraph_ids(scene), 1) if each in version.unread and not whole]
        for scene in chapter.scenes
    }
    part = replace(chapter, scenes=tuple(scene for scene in chapter.scenes if whole or unread[scene.number]))
    names = named_with(part, project.canon.graph(), earlier)
    replies = [
        pool.submit(extract, scene, known, language, model, unread[scene.number])
        for scene, known in zip(part.scenes, names, strict=True)
    ]
    lacks_summary = not by_rules and "summaries_ref" not in version.refs
    summing_up = pool.submit(_sum_up, run, version, chapter, model) if lacks_summary else None

    def finish() -> Version:
        found = propose_chapter(part, names, [reply.result() for reply in replies])
        facts = combined((each for each in found if not by_rules or each.paragraph in unread[each.scene]), earlier)
        content, name, moves = project.content, chapter_identifier(slot.id), version.threads
        refs = version.refs | {
            "extracted_relationships_ref": content.save_json(
                [f.model_dump() for f in facts], "extracted_relationships", name
            )
        }
        if summing_up:
            summary, moves = summing_up.result()
            refs = {key: ref for key, ref in refs.items() if not key.startswith("former_")}
            refs["summaries_ref"] = content.save_list_of_texts([summary], "summaries", name)
        return version.model_copy(update={"refs": refs, "threads": moves, "by_rules": by_rules, "unread": ()})

    return finish


def _sum_up(run: Run, version: Version, chapter: Chapter, model: Model) -> tuple[str, tuple[ThreadMove, ...]]:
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
    with project.working.turn:
        project.edits.take().report(run.progress)
        if project.story.load() == story:
            project.story.commit(
                story.model_copy(update={"chapters": tuple(entries), "acts": tuple(acts)}), planned=True
            )
            project.working.publish()
