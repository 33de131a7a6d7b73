"""Read a draft: extract its facts, summarise and embed it, and stage what was found."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from core.context.passages import passages
from core.knowledge.carrying import combined, named_with, read_scenes, reread, touched
from core.knowledge.proposals import propose_chapter
from core.langgraph.content_manager import get_extracted_relationships
from core.langgraph.run import Run
from core.langgraph.state import NarrativeState
from core.story.chapter import chapter_identifier
from core.story.facts import Proposal
from core.story.relations import APPEARS_IN
from core.writing import extraction
from core.writing.summaries import read_chapter


def extract(state: NarrativeState, run: Run) -> NarrativeState:
    """Scenes are read side by side. After a revision or the rewrite of a passage, only those that changed are."""
    chapter, model, language = run.chapter(state), run.model(state, "extract"), run.story(state).bible.language
    run.progress.step(f"Chapter {chapter.number}: reading it for facts")
    graph, earlier, changed = run.project.canon.graph(), [], {scene: list[int]() for scene in chapter.scenes}
    if "extracted_relationships_ref" in state:
        version = run.version(state, state.get("best_version") or state["base_version"])
        was = run.project.chapters.read(version, chapter.number)
        sources = [[old] for old in read_scenes(was, _proposals(state, run), by_rules=version.by_rules)]
        earlier = reread(chapter, sources, graph)
        changed = {
            scene: found for scene, kin in zip(chapter.scenes, sources, strict=True) if (found := touched(scene, kin))
        }
    fresh = replace(chapter, scenes=tuple(changed))
    names = named_with(fresh, graph, earlier)
    with ThreadPoolExecutor(run.project.settings.run.parallel) as pool:
        replies = list(
            pool.map(
                lambda scene, known: extraction.extract(scene, known, language, model, changed[scene]), changed, names
            )
        )
    proposals = combined(propose_chapter(fresh, names, replies), earlier)
    entities = sorted({(p.entity_name, p.entity_type) for p in proposals if p.relation_type == APPEARS_IN})
    content, name = run.project.content, chapter_identifier(chapter.id)
    return {
        "extracted_entities_ref": content.save_json(
            [{"name": entity, "type": kind} for entity, kind in entities], "extracted_entities", name
        ),
        "extracted_relationships_ref": content.save_json(
            [proposal.model_dump() for proposal in proposals], "extracted_relationships", name
        ),
    }


def summarize(state: NarrativeState, run: Run) -> NarrativeState:
    chapter, content, name = run.chapter(state), run.project.content, chapter_identifier(state["chapter_id"])
    threads = run.project.chapters.threads(before=chapter.number)
    summary, moves = read_chapter(chapter, threads, run.story(state).bible.language, run.model(state, "extract"))
    return {
        "summaries_ref": content.save_list_of_texts([summary], "summaries", name),
        "threads_ref": content.save_json([move.model_dump() for move in moves], "threads", name),
    }


def embed(state: NarrativeState, run: Run) -> NarrativeState:
    if not (embedder := run.embedder(state)):
        return {"embedding_model": None}
    vectors = embedder.embed([passage.text for passage in passages(run.chapter(state))])
    ref = run.project.content.save_binary(vectors.tobytes(), "embedding", chapter_identifier(state["chapter_id"]))
    return {"embedding_ref": ref, "embedding_model": embedder.name}


def stage_facts(state: NarrativeState, run: Run) -> NarrativeState:
    run.project.canon.stage(state["chapter_id"], _proposals(state, run))
    return {}


def _proposals(state: NarrativeState, run: Run) -> list[Proposal]:
    return [Proposal(**proposal) for proposal in get_extracted_relationships(state, run.project.content)]
