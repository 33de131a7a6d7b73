"""Read a draft: extract its facts, summarise and embed it, and stage what was found."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from core.context.passages import passages
from core.knowledge.carrying import combined, named_with, read_scenes, reread, touched
from core.knowledge.names import Names
from core.knowledge.proposals import propose_chapter
from core.langgraph.content_manager import get_extracted_relationships
from core.langgraph.state import NarrativeState
from core.langgraph.step import Step
from core.story.chapter import Scene
from core.story.facts import Claim, Proposal, Sighting
from core.story.relations import APPEARS_IN
from core.writing import extraction
from core.writing.summaries import read_chapter


def extract(step: Step) -> NarrativeState:
    """Scenes are read side by side. After a revision or the rewrite of a passage, only those that changed are."""
    step.progress.step(f"Chapter {step.number}: reading it for facts")
    model, language = step.model("extract"), step.story.bible.language
    standing, changed = _carried_over(step)
    fresh = replace(step.chapter, scenes=tuple(changed))
    names = named_with(fresh, step.project.canon.graph(), standing)

    def read(scene: Scene, known: Names) -> tuple[list[Sighting], list[Claim]]:
        return extraction.extract(scene, known, language, model, changed[scene])

    with ThreadPoolExecutor(step.project.settings.run.parallel) as pool:
        replies = list(pool.map(read, changed, names))
    proposals = combined(propose_chapter(fresh, names, replies), standing)
    named = sorted({(p.entity_name, p.entity_type) for p in proposals if p.relation_type == APPEARS_IN})
    entities = [{"name": name, "type": kind} for name, kind in named]
    return {
        "extracted_entities_ref": step.save(entities, "extracted_entities"),
        "extracted_relationships_ref": step.save([p.model_dump() for p in proposals], "extracted_relationships"),
    }


def summarize(step: Step) -> NarrativeState:
    threads = step.project.chapters.threads(before=step.number)
    summary, moves = read_chapter(step.chapter, threads, step.story.bible.language, step.model("extract"))
    return {
        "summaries_ref": step.save([summary], "summaries"),
        "threads_ref": step.save([move.model_dump() for move in moves], "threads"),
    }


def embed(step: Step) -> NarrativeState:
    if not (embedder := step.embedder()):
        return {"embedding_model": None}
    vectors = embedder.embed([passage.text for passage in passages(step.chapter)])
    ref = step.content.save_binary(vectors.tobytes(), "embedding", step.identifier)
    return {"embedding_ref": ref, "embedding_model": embedder.name}


def stage_facts(step: Step) -> NarrativeState:
    step.project.canon.stage(step.state["chapter_id"], _proposals(step))
    return {}


def _carried_over(step: Step) -> tuple[list[Proposal], dict[Scene, list[int]]]:
    """What still stands of the last draft's facts, and the scenes to read, each with any paragraphs that changed."""
    chapter, state = step.chapter, step.state
    if "extracted_relationships_ref" not in state:
        return [], {scene: [] for scene in chapter.scenes}
    version = step.version(state.get("best_version") or state["base_version"])
    was = step.project.chapters.read(version, chapter.number)
    sources = [[old] for old in read_scenes(was, _proposals(step), by_rules=version.by_rules)]
    pairs = zip(chapter.scenes, sources, strict=True)
    changed = {scene: found for scene, kin in pairs if (found := touched(scene, kin))}
    return reread(chapter, sources, step.project.canon.graph()), changed


def _proposals(step: Step) -> list[Proposal]:
    return [Proposal(**proposal) for proposal in get_extracted_relationships(step.state, step.content)]
