"""Read a draft: extract its facts, summarise and embed it, and stage what was found."""

from concurrent.futures import ThreadPoolExecutor

from core.book.search_chunks import split_into_chunks
from core.extraction.cast_corrections import AuthorOverrides
from core.extraction.extractor import ChapterToRead, Extractor
from core.langgraph.content_manager import get_extracted_relationships
from core.langgraph.state import NarrativeState
from core.langgraph.step import Step
from core.llm.asker import Asker
from core.story.facts import Proposal, named_entities
from core.sync.fact_carryover import carry_over_facts, changed_paragraphs, scenes_with_facts
from core.writing.summaries import summarise_chapter


def extract(step: Step) -> NarrativeState:
    """Extract the draft's facts.

    Scenes are read side by side. After a revision or the rewrite of a passage, only those that changed are.
    """
    step.progress.step(f"Chapter {step.number}: reading it for facts")
    canon, parallel, draft = step.project.canon, step.project.settings.run.parallel, _to_read(step)
    word = AuthorOverrides.of(canon, step.story.cast, is_import=False)
    with ThreadPoolExecutor(parallel) as pool:
        Extractor(canon, word, step.progress.notice, parallel).read([draft], pool)
    proposals = [each.model_dump() for each in draft.proposals]
    return {
        "extracted_entities_ref": step.save(named_entities(proposals), "extracted_entities"),
        "extracted_relationships_ref": step.save(proposals, "extracted_relationships"),
    }


def summarize(step: Step) -> NarrativeState:
    """Summarise the draft, and note what it does to the plot threads."""
    threads = step.project.chapters.threads(before=step.number)
    summary, moves = summarise_chapter(step.chapter, threads, step.story.bible.language, step.model("extract"))
    return {
        "summaries_ref": step.save([summary], "summaries"),
        "threads_ref": step.save([move.model_dump() for move in moves], "threads"),
    }


def embed(step: Step) -> NarrativeState:
    """Embed the draft's passages for search."""
    if not (embedder := step.embedder()):
        return {"embedding_model": None}
    vectors = embedder.embed([passage.text for passage in split_into_chunks(step.chapter)])
    ref = step.content.save_binary(vectors.tobytes(), "embedding", step.identifier)
    return {"embedding_ref": ref, "embedding_model": embedder.name}


def stage_facts(step: Step) -> NarrativeState:
    """Put the facts where the checks see them. They are not canon until the chapter is committed."""
    step.project.canon.stage(step.state["chapter_id"], _proposals(step))
    return {}


def _to_read(step: Step) -> ChapterToRead:
    """Prepare the draft for extraction, with what still stands of the last one's facts."""
    chapter, state = step.chapter, step.state
    asker = Asker(step.model("extract"), step.story.bible.language, "reader")
    if "extracted_relationships_ref" not in state:
        return ChapterToRead(chapter, asker, {scene.number: () for scene in chapter.scenes}, [])
    version = step.version(state.get("best_version") or state["base_version"])
    was = step.project.chapters.read(version, chapter.number)
    sources = [[old] for old in scenes_with_facts(was, _proposals(step), by_rules=version.by_rules)]
    pairs = zip(chapter.scenes, sources, strict=True)
    changed = {
        scene.number: found for scene, scene_sources in pairs if (found := changed_paragraphs(scene, scene_sources))
    }
    carried = carry_over_facts(chapter, sources, step.project.canon.graph())
    return ChapterToRead(chapter, asker, changed, carried.standing, carried.displaced)


def _proposals(step: Step) -> list[Proposal]:
    return [Proposal(**proposal) for proposal in get_extracted_relationships(step.state, step.content)]
