"""Check a draft against the canon, and revise what is wrong."""

from collections import defaultdict
from collections.abc import Sequence
from typing import cast

from core.book.versions import Version
from core.continuity.checks.findings_to_mend import errors_in, left_to_mend
from core.langgraph.nodes.draft import scene_writer
from core.langgraph.nodes.finalize import check_and_record
from core.langgraph.state import NarrativeState
from core.langgraph.step import Step
from core.progress import PassageStarted
from core.storage.content import ContentRef
from core.story.findings import Finding
from core.story.position import Location
from core.text.replace import replace_in_order


def check_consistency(step: Step) -> NarrativeState:
    """Check the draft, and record it as a version.

    A revision is kept only if it has fewer errors, and loses no clue. Otherwise the refs go back to the best draft.
    """
    revision, best = step.project.canon.revision(), step.state.get("best_version")
    step.progress.step(f"Chapter {step.number}: checking it against the canon")
    version = check_and_record(step)
    errors, read = len(_to_mend(step, version)), step.state.get("continuity_ref")
    loses_clue = best and best != version.version and _shown(step, step.version(best)) - _shown(step, version)
    if best and (loses_clue or errors >= step.state["errors"]):
        fault = "loses a planned clue" if loses_clue else "is no better"
        step.progress.notice(f"The revision of chapter {step.number} {fault}, so version {best} stays.")
        version, errors = step.version(best), step.state["errors"]
        read = step.state.get("best_continuity_ref")
    counters = {"best_version": version.version, "errors": errors, "canon_revision": revision}
    refs = {**version.refs, "continuity_ref": read, "best_continuity_ref": read}
    return cast(NarrativeState, {**refs, "embedding_model": version.embedding_model, **counters})


def revise(step: Step) -> NarrativeState:
    """Rewrite the paragraphs that have errors, and no others."""
    chapter, revision = step.chapter, step.state.get("revision_round", 0) + 1
    errors: dict[Location, list[Finding]] = defaultdict(list)
    for finding in _to_mend(step, step.version(step.state["best_version"])):
        errors[finding.location].append(finding)
    scenes = [list(scene.paragraphs) for scene in chapter.scenes]
    for place, findings in errors.items():
        (_, scene, paragraph), keep = place, clues_to_keep(step, place, findings)
        step.progress.step(f"Chapter {chapter.number}: revising scene {scene}. {findings[0].message}")
        step.progress.emit(PassageStarted())
        blocks = scenes[scene - 1]
        blocks[paragraph - 1] = scene_writer(step, scene).mend(blocks, paragraph - 1, findings, revision, keep)
    if scenes == [scene.paragraphs for scene in chapter.scenes]:
        step.progress.notice(f"The reviser left chapter {chapter.number} unchanged, so there is no new version.")
        return {"revision_round": revision, "revised": False}
    pairs = zip(chapter.scenes, scenes, strict=True)
    texts = [replace_in_order(scene.text, zip(scene.paragraphs, new, strict=True)) for scene, new in pairs]
    return {"scene_drafts_ref": step.save(texts, "scenes"), "revision_round": revision, "revised": True}


def clues_to_keep(step: Step, place: Location, findings: Sequence[Finding]) -> list[str]:
    """List the words of a paragraph that show a planned clue, and so must stay when it is revised.

    Words that are themselves at fault may change. The next reading then says whether the clue is still there.
    """
    wrong = [each.evidence[0] for each in findings if each.evidence and each.remedy != "add"]
    confirmed = step.project.threads.in_chapter(step.story, step.chapter).confirmed
    clues = (each.quote for each in confirmed if each.location == place)
    return [quote for quote in clues if not any(words in quote or quote in words for words in wrong)]


def _to_mend(step: Step, version: Version) -> list[Finding]:
    """List the findings to mend: all errors, unless the author chose findings or a passage."""
    found, chosen = _findings(step, version.refs["quality_feedback_ref"]), _findings(step, step.state.get("revise_ref"))
    if step.base and (chosen or (step.request and not step.is_anew)):
        was, now = (step.project.chapters.read(each, step.number) for each in (step.base, version))
        return left_to_mend(found, chosen, was, now)
    return errors_in(found)


def _shown(step: Step, version: Version) -> set[str]:
    """Give the planned clues and reveals that a version is known to have."""
    if not step.story.threads:
        return set()
    chapter = step.project.chapters.read(version, step.number)
    return {each.text for each in step.project.threads.in_chapter(step.story, chapter).confirmed}


def _findings(step: Step, ref: ContentRef | None) -> list[Finding]:
    return [Finding(**each) for each in step.content.load_json(ref)] if ref else []
