"""What a checkpoint holds: pointers, counters and ids. No prose, no growing list and no settings."""

from typing_extensions import TypedDict

from core.storage.content import ContentRef


class NarrativeState(TypedDict, total=False):
    attempt: str
    chapter_id: int
    scene: int
    """The scene being written, from 1."""
    scene_count: int
    retrieved_at: int
    """The journal's position when the scene's context was built."""
    basis: str
    """Stands for the story that planning began from."""
    base_version: int
    """The accepted version that is being revised or rewritten."""
    take: int
    revision_round: int
    revised: bool
    """Whether the last round changed anything."""
    errors: int
    """To mend in the best draft so far, which the refs point to after each check."""
    best_version: int
    embedding_model: str | None
    canon_revision: int
    """The canon that the last check saw."""

    rewrite_ref: ContentRef
    """What the author asked to be rewritten."""
    revise_ref: ContentRef
    """The findings that the author asked to be mended. With none in it, that is every error."""
    story_bible_ref: ContentRef
    character_sheets_ref: ContentRef
    global_outline_ref: ContentRef
    act_outlines_ref: ContentRef
    story_threads_ref: ContentRef
    chapter_outlines_ref: ContentRef
    chapter_plan_ref: ContentRef
    active_characters_ref: ContentRef
    hybrid_context_ref: ContentRef
    kg_facts_ref: ContentRef
    scene_drafts_ref: ContentRef
    draft_ref: ContentRef
    extracted_entities_ref: ContentRef
    extracted_relationships_ref: ContentRef
    quality_feedback_ref: ContentRef
    continuity_ref: ContentRef | None
    """What the model's reading found in the draft, and in the best draft so far."""
    best_continuity_ref: ContentRef | None
    summaries_ref: ContentRef
    threads_ref: ContentRef
    embedding_ref: ContentRef
