"""Read a draft: extract its facts, summarise and embed it, and stage what was found."""

from concurrent.futures import ThreadPoolExecutor

from core.context.passages import passages
from core.knowledge.proposals import propose_chapter
from core.langgraph.content_manager import get_extracted_relationships
from core.langgraph.run import Run
from core.langgraph.state import NarrativeState
from core.story.chapter import chapter_identifier
from core.story.facts import Proposal
from core.story.position import Position
from core.story.relations import APPEARS_IN
from core.writing import extraction
from core.writing.summaries import summarise


def extract(state: NarrativeState, run: Run) -> NarrativeState:
    """Scenes are read side by side. One that a revision left alone asks the same question, so its reply is reused."""
    chapter, model, language = run.chapter(state), run.model(state, "extract"), run.story(state).bible.language
    run.progress.step(f"Chapter {chapter.number}: reading it for facts")
    graph, at = run.project.canon.graph(), Position(chapter.number, 0)
    names = [graph.get_names(scene.text, at, scene.card.characters if scene.card else ()) for scene in chapter.scenes]
    with ThreadPoolExecutor(run.project.settings.run.parallel) as pool:
        replies = list(
            pool.map(lambda scene, known: extraction.extract(scene, known, language, model), chapter.scenes, names)
        )
    proposals = propose_chapter(chapter, names, replies)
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
    chapter = run.chapter(state)
    texts = [text for _, text in chapter.paragraphs()]
    summary = summarise(texts, run.story(state).bible.language, run.model(state, "extract"))
    return {
        "summaries_ref": run.project.content.save_list_of_texts([summary], "summaries", chapter_identifier(chapter.id))
    }


def embed(state: NarrativeState, run: Run) -> NarrativeState:
    if not (embedder := run.embedder(state)):
        return {"embedding_model": None}
    vectors = embedder.embed([passage.text for passage in passages(run.chapter(state))])
    ref = run.project.content.save_binary(vectors.tobytes(), "embedding", chapter_identifier(state["chapter_id"]))
    return {"embedding_ref": ref, "embedding_model": embedder.name}


def stage_facts(state: NarrativeState, run: Run) -> NarrativeState:
    proposals = [Proposal(**proposal) for proposal in get_extracted_relationships(state, run.project.content)]
    run.project.canon.stage(state["chapter_id"], proposals)
    return {}
