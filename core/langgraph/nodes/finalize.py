"""Record each draft as a version of its chapter, and commit the best one."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import cast

from core.advice import advice
from core.book.versions import LengthMiss, Origin, Version
from core.continuity.checks.run_checks import run_checks
from core.langgraph.nodes.continuity import draft_reading, is_reading_outdated, read_continuity, records_to_keep
from core.langgraph.nodes.extraction import stage_facts
from core.langgraph.state import NarrativeState
from core.langgraph.step import Step
from core.storage.content import ContentRef
from core.story.chapter import split_chapter
from core.story.facts import Proposal
from core.story.findings import CONTINUITY, Finding
from core.story.relations import NAMING
from core.sync.commit import book_change, commit_chapter
from core.sync.edited_versions import with_facts
from core.sync.edits import apply_edits
from core.text.plural import counted
from core.text.quotes import letters
from core.text.words import length
from core.writing.scene_writer import misses_length

_IN_CONFLICT = "its passage is in conflict with earlier text"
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


def finalize(step: Step) -> NarrativeState:
    """Commit the best draft, unless the author has changed or locked the chapter meanwhile.

    If the book has changed since the draft was checked, it is checked again first.
    """
    project, state = step.project, step.state
    if is_outdated := is_reading_outdated(step):
        step = Step(cast(NarrativeState, {**state, **read_continuity(step)}), step.run)
    if is_outdated or project.canon.revision() != state["canon_revision"]:
        stage_facts(step)
        check_and_record(step)
    if step.request and step.request.takes > 1:
        project.continuity.records.save(records_to_keep(step, is_accepted=False))
        return {}
    version = _with_doubts_held(step, step.version(state["best_version"]))
    with project.working_files.edit_lock:
        if project.working_files.is_edited(project.chapters.by_id(version.chapter_id).path):
            apply_edits(project, step.progress)
        slot = project.chapters.by_id(version.chapter_id)
        if slot.version != state.get("base_version") or slot.locked:
            step.progress.notice(
                f"You {'locked' if slot.locked else 'changed'} chapter {slot.number} meanwhile, so your "
                f"text stays. SAGA's is version {version.version}"
                + advice(f": `saga revert {slot.number} {version.version}` takes it.", ", under Versions.")
            )
            project.continuity.records.save(records_to_keep(step, is_accepted=False))
            return {}
        found = records_to_keep(step, is_accepted=True)
        with book_change(project):
            # A new last chapter has been read against all the rest.
            commit_chapter(project, version, owes_sweep=bool(slot.version) or _has_later_prose(step))
            project.continuity.records.save(found)
    if slot.version != version.version:
        step.progress.step(f"Chapter {slot.number} is accepted: {slot.path}")
    if version.errors:
        step.progress.notice(
            f"It keeps {counted(version.errors, 'open error')}. "
            + advice(f"See `saga check {slot.number}`.", "See Findings.")
        )
    project.canon.graph()
    return {}


def check_and_record(step: Step) -> Version:
    """Check the draft, whose facts are staged, and record it as a version that holds its findings."""
    found = run_checks(step.project.check_inputs.draft(step.story, step.chapter))
    found += step.project.continuity.findings(draft_reading(step).conflicts)
    findings = step.project.decisions.undismissed([each for each in found if each.location.chapter == step.number])
    version = _version(step, findings)
    step.project.chapters.record(version)
    return version


def _has_later_prose(step: Step) -> bool:
    return next(reversed(step.project.chapters.cache.current()), 0) > step.number


def _with_doubts_held(step: Step, version: Version) -> Version:
    """Hold for review each fact that comes of an open conflict, so that a slip does not become canon."""
    findings = (Finding(**each) for each in step.content.load_json(version.refs["quality_feedback_ref"]))
    doubted = [each for each in findings if each.check_type == CONTINUITY]
    if not doubted or version.version == step.state.get("base_version"):
        return version
    gates, proposals = step.project.settings.canon, step.project.chapters.proposals(version)

    def held(fact: Proposal) -> Proposal:
        quotes = (letters(each.evidence[0]) for each in doubted if each.location[1:] == (fact.scene, fact.paragraph))
        own = letters(fact.evidence_quote)
        if fact.relation_type in NAMING or not any(_share_words(own, quote) for quote in quotes):
            return fact
        doubt = {"confidence": min(fact.confidence, gates.review_from), "reasons": (*fact.reasons, _IN_CONFLICT)}
        return fact if _IN_CONFLICT in fact.reasons else fact.model_copy(update=doubt)

    return with_facts(step.project, version, [held(fact) for fact in proposals])


def _share_words(one: str, other: str) -> bool:
    shared = SequenceMatcher(None, one, other, autojunk=False).find_longest_match().size
    return 2 * shared >= min(len(one), len(other))


def _version(step: Step, findings: Sequence[Finding]) -> Version:
    state, base = step.state, None if step.is_anew else step.base
    names = (*_OF_A_VERSION, "embedding_ref") if state["embedding_model"] else _OF_A_VERSION
    refs = {name: cast(ContentRef, ref) for name in names if (ref := state.get(name))}
    refs["quality_feedback_ref"] = step.save([each.model_dump(mode="json") for each in findings], "quality_feedback")
    kept_threads = base.threads if base else ()
    return Version(
        chapter_id=state["chapter_id"],
        version=state["draft_ref"]["version"],
        origin=_origin(step),
        title=base.title if base else split_chapter(step.content.load_text(state["draft_ref"]))[0],
        length=step.chapter.length,
        errors=sum(finding.severity == "error" for finding in findings),
        length_misses=tuple(_length_misses(step)),
        threads=step.content.load_json(state["threads_ref"]) if "threads_ref" in state else kept_threads,
        embedding_model=state["embedding_model"],
        by_rules=bool(base and base.by_rules),
        refs=refs,
    )


def _origin(step: Step) -> Origin:
    """Say what made the draft. A version that is checked again keeps the one that it has."""
    for known, _ in step.project.chapters.versions(step.state["chapter_id"]):
        if known.version == step.state["draft_ref"]["version"]:
            return known.origin
    return "revision" if "best_version" in step.state else "rewrite" if step.request else "draft"


def _length_misses(step: Step) -> Iterator[LengthMiss]:
    tolerance = step.project.settings.writing.length_tolerance
    for number, (text, card) in enumerate(zip(step.scenes, step.cards, strict=False), 1):
        if not card.edited and misses_length(length(text), card.target_length, tolerance):
            yield LengthMiss(scene=number, length=length(text), target=card.target_length)
