"""Check a draft against the canon, revise what is wrong, and accept the best version."""

from collections import defaultdict
from typing import Any, cast

from core.checks.running import run_checks
from core.langgraph.content_manager import get_draft_text
from core.langgraph.nodes.drafting import save_scenes, scene_writer
from core.langgraph.nodes.reading import stage_facts
from core.langgraph.run import Run
from core.langgraph.state import NarrativeState
from core.manuscript.versions import LengthMiss, Origin, Version
from core.story.chapter import chapter_identifier, split_chapter
from core.story.findings import Finding
from core.story.position import Location
from core.text.splicing import replaced_in_turn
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
    errors = len(_to_mend(state, run, version))
    if "best_version" in state and errors >= state["errors"]:
        run.progress.notice(f"The revision of chapter {number} is no better, so version {state['best_version']} stays.")
        version, errors = run.version(state, state["best_version"]), state["errors"]
    counters = {"best_version": version.version, "errors": errors, "canon_revision": revision}
    return cast(NarrativeState, {**version.refs, "embedding_model": version.embedding_model, **counters})


def revise(state: NarrativeState, run: Run) -> NarrativeState:
    """Only the paragraphs with errors are rewritten."""
    chapter, revision = run.chapter(state), state.get("revision_round", 0) + 1
    errors: dict[Location, list[Finding]] = defaultdict(list)
    for finding in _to_mend(state, run, run.version(state, state["best_version"])):
        errors[finding.location].append(finding)
    scenes = [list(scene.paragraphs) for scene in chapter.scenes]
    for (_, scene, paragraph), findings in errors.items():
        run.progress.step(f"Chapter {chapter.number}: revising scene {scene}. {findings[0].message}")
        blocks = scenes[scene - 1]
        blocks[paragraph - 1] = scene_writer(state, run, scene).mend(blocks, paragraph - 1, findings, revision)
    if scenes == [scene.paragraphs for scene in chapter.scenes]:
        run.progress.notice(f"The reviser left chapter {chapter.number} unchanged, so there is no new version.")
        return {"revision_round": revision, "revised": False}
    pairs = zip(chapter.scenes, scenes, strict=True)
    texts = [replaced_in_turn(scene.text, zip(scene.paragraphs, new, strict=True)) for scene, new in pairs]
    ref = save_scenes(state, run, texts)
    return {"scene_drafts_ref": ref, "revision_round": revision, "revised": True}


def finalize(state: NarrativeState, run: Run) -> NarrativeState:
    project, request = run.project, run.rewrite(state)
    if project.canon.revision() != state["canon_revision"]:
        stage_facts(state, run)
        _checked(state, run)
    if request and request.takes > 1:
        return {}
    version = run.version(state, state["best_version"])
    with project.working.turn:
        if project.working.is_edited(project.chapters.by_id(version.chapter_id).path):
            project.edits.take().report(run.progress)
        slot = project.chapters.by_id(version.chapter_id)
        if slot.version != state.get("base_version") or slot.locked:
            run.progress.notice(
                f"You {'locked' if slot.locked else 'changed'} chapter {slot.number} meanwhile, so your text stays. "
                f"SAGA's is version {version.version}: `saga revert {slot.number} {version.version}` takes it."
            )
            return {}
        project.chapters.accept(version)
        project.working.publish()
    if slot.version != version.version:
        run.progress.step(f"Chapter {slot.number} is accepted: {slot.path}")
    if version.errors:
        run.progress.notice(f"It keeps {version.errors} open error(s). `saga check {slot.number}` shows them.")
    project.canon.graph()
    return {}


def _to_mend(state: NarrativeState, run: Run, version: Version) -> list[Finding]:
    """All errors, unless the author chose a passage or findings: then those that stand, and errors in new text."""
    content = run.project.content
    found = [Finding(**each) for each in content.load_json(version.refs["quality_feedback_ref"])]
    errors = [finding for finding in found if finding.severity == "error" and finding.in_prose]
    named = [Finding(**each) for each in content.load_json(state["revise_ref"])] if "revise_ref" in state else []
    if not (named or ("rewrite_ref" in state and not run.is_anew(state))):
        return errors
    read, number = run.project.chapters.read, run.number(state)
    now, was = dict(read(version, number).paragraphs()), read(run.version(state, state["base_version"]), number)
    untouched = {text for _, text in was.paragraphs()}
    mend = [finding for finding in errors if now[finding.location] not in untouched]
    for finding in (each for each in named if each.in_prose):
        scene = (place for place in now if place.scene == finding.location.scene and finding.evidence[0] in now[place])
        again = (
            each.location for each in found if each.message == finding.message and now[each.location] not in untouched
        )
        place = min(scene, key=lambda at: abs(at.paragraph - finding.location.paragraph), default=next(again, None))
        if place and not any(each.location == place and each.message == finding.message for each in mend):
            mend.append(finding.model_copy(update={"location": place}))
    return mend


def _checked(state: NarrativeState, run: Run) -> Version:
    """Check the staged draft, and record it as a version of the chapter."""
    project, chapter = run.project, run.chapter(state)
    found = run_checks(project.gatherer.draft(run.story(state), chapter))
    findings = project.decisions.undismissed([each for each in found if each.location.chapter == chapter.number])
    for finding in findings if "best_version" not in state else ():
        if not finding.in_prose:
            run.progress.notice(f"Chapter {chapter.number}, scene {finding.location.scene}: {finding.message}")
    feedback = [finding.model_dump(mode="json") for finding in findings]
    refs = {name: cast(dict[str, Any], state)[name] for name in _OF_A_VERSION if name in state}
    refs |= {"embedding_ref": state["embedding_ref"]} if state["embedding_model"] else {}
    refs["quality_feedback_ref"] = project.content.save_json(
        feedback, "quality_feedback", chapter_identifier(chapter.id)
    )
    sizes = [
        (scene.number, length(scene.text), scene.card.target_length)
        for scene in chapter.scenes
        if scene.card and not scene.card.edited
    ]
    earlier = {known.version: known for known, _ in project.chapters.versions(chapter.id)}
    number = state["draft_ref"]["version"]
    base = None if run.is_anew(state) else earlier.get(state.get("base_version", 0))
    origin: Origin = "revision" if "best_version" in state else "rewrite" if "rewrite_ref" in state else "draft"
    version = Version(
        chapter_id=chapter.id,
        version=number,
        origin=earlier[number].origin if number in earlier else origin,
        title=base.title if base else split_chapter(get_draft_text(state, project.content) or "")[0],
        length=chapter.length,
        errors=sum(finding.severity == "error" for finding in findings),
        length_misses=tuple(
            LengthMiss(scene=scene, length=size, target=target)
            for scene, size, target in sizes
            if misses(size, target, project.settings.writing.length_tolerance)
        ),
        threads=tuple(project.content.load_json(state["threads_ref"]))
        if "threads_ref" in state
        else base.threads
        if base
        else (),
        embedding_model=state["embedding_model"],
        by_rules=bool(base and base.by_rules),
        refs=refs,
    )
    project.chapters.record(version)
    return version
