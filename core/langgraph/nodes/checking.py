"""Check a draft against the canon, revise what is wrong, and accept the best version."""

from collections import defaultdict
from typing import Any, cast

from core.checks.running import run_checks
from core.langgraph.content_manager import get_draft_text
from core.langgraph.nodes.drafting import save_scenes, scene_writer
from core.langgraph.nodes.reading import stage_facts
from core.langgraph.run import Run
from core.langgraph.state import NarrativeState
from core.manuscript.chapters import LengthMiss, Version
from core.story.chapter import chapter_identifier, split_chapter
from core.story.findings import Finding
from core.story.position import Location
from core.text.layout import join_paragraphs
from core.text.words import length
from core.writing.scenes import misses

_OF_A_VERSION = (
    "chapter_outlines_ref",
    "chapter_plan_ref",
    "scene_drafts_ref",
    "draft_ref",
    "extracted_entities_ref",
    "extracted_relationships_ref",
    "summaries_ref",
    "threads_ref",
)


def check_consistency(state: NarrativeState, run: Run) -> NarrativeState:
    """A revision is kept only if it has fewer errors. Otherwise the refs go back to the best draft."""
    revision, number = run.project.canon.revision(), run.number(state)
    run.progress.step(f"Chapter {number}: checking it against the canon")
    version = _checked(state, run)
    if "best_version" in state and version.errors >= state["errors"]:
        run.progress.notice(f"The revision of chapter {number} is no better, so version {state['best_version']} stays.")
        version = run.project.chapters.version(run.project.chapters.by_id(state["chapter_id"]), state["best_version"])
    counters = {"best_version": version.version, "errors": version.errors, "canon_revision": revision}
    return cast(NarrativeState, {**version.refs, "embedding_model": version.embedding_model, **counters})


def revise(state: NarrativeState, run: Run) -> NarrativeState:
    """Only the paragraphs with errors are rewritten."""
    chapter, revision = run.chapter(state), state.get("revision_round", 0) + 1
    errors: dict[Location, list[Finding]] = defaultdict(list)
    for finding in (Finding(**found) for found in run.project.content.load_json(state["quality_feedback_ref"])):
        if finding.severity == "error":
            errors[finding.location].append(finding)
    scenes = [list(scene.paragraphs) for scene in chapter.scenes]
    for (_, scene, paragraph), findings in errors.items():
        run.progress.step(f"Chapter {chapter.number}: revising scene {scene}. {findings[0].message}")
        blocks = scenes[scene - 1]
        blocks[paragraph - 1] = scene_writer(state, run, scene).mend(blocks, paragraph - 1, findings, revision)
    if scenes == [scene.paragraphs for scene in chapter.scenes]:
        run.progress.notice(f"The reviser left chapter {chapter.number} unchanged, so there is no new version.")
        return {"revision_round": revision, "revised": False}
    ref = save_scenes(state, run, [join_paragraphs(blocks) for blocks in scenes])
    return {"scene_drafts_ref": ref, "revision_round": revision, "revised": True}


def finalize(state: NarrativeState, run: Run) -> NarrativeState:
    chapters = run.project.chapters
    slot = chapters.by_id(state["chapter_id"])
    if run.project.canon.revision() != state["canon_revision"]:
        stage_facts(state, run)
        _checked(state, run)
    version = chapters.version(slot, state["best_version"])
    chapters.accept(version)
    for path in run.project.working.publish():
        run.progress.notice(f"{path} holds text of yours, so it was left as it is. SAGA's is in .saga/content/.")
    if slot.version != version.version:
        run.progress.step(f"Chapter {slot.number} is accepted: {slot.path}")
    if version.errors:
        run.progress.notice(f"It keeps {version.errors} open error(s). `saga check {slot.number}` shows them.")
    run.project.canon.graph()
    return {}


def _checked(state: NarrativeState, run: Run) -> Version:
    """Check the staged draft, and record it as a version of the chapter."""
    project, chapter = run.project, run.chapter(state)
    found = run_checks(project.gatherer.draft(run.story(state), chapter))
    findings = project.decisions.undismissed([each for each in found if each.location.chapter == chapter.number])
    feedback = [finding.model_dump(mode="json") for finding in findings]
    refs = {name: cast(dict[str, Any], state)[name] for name in _OF_A_VERSION if name in state}
    refs |= {"embedding_ref": state["embedding_ref"]} if state["embedding_model"] else {}
    refs["quality_feedback_ref"] = project.content.save_json(
        feedback, "quality_feedback", chapter_identifier(chapter.id)
    )
    sizes = [(scene.number, length(scene.text), scene.card.target_length) for scene in chapter.scenes if scene.card]
    earlier = {known.version: known for known, _ in project.chapters.versions(chapter.id)}
    number = state["draft_ref"]["version"]
    base = earlier.get(state.get("best_version", number))
    version = Version(
        chapter_id=chapter.id,
        version=number,
        origin=earlier[number].origin if number in earlier else "revision" if base else "draft",
        title=split_chapter(get_draft_text(state, project.content) or "")[0],
        length=chapter.length,
        errors=sum(finding.severity == "error" for finding in findings),
        length_misses=tuple(
            LengthMiss(scene=scene, length=size, target=target)
            for scene, size, target in sizes
            if misses(size, target, project.settings.writing.length_tolerance)
        ),
        threads=tuple(project.content.load_json(state["threads_ref"])) if "threads_ref" in state else (),
        embedding_model=state["embedding_model"],
        stale=bool(base and base.stale),
        refs=refs,
    )
    project.chapters.record(version)
    return version
