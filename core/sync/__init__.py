"""Changes to a book's text, and all that follows from them.

- `commit.py`: `commit_chapter`, the one way that a version becomes a chapter's current text.
- `edits.py`: `apply_edits` stores the files that the author changed. `chapter_order`, `scene_matching`,
  `edited_versions`, `fact_carryover` and `decision_carryover` are its steps.
- `check_edits.py`: a model reads the edits, for facts (`reextract`) and for what they broke (`continuity/sweep.py`).
- `merge.py`: what follows when two copies of a book are merged. `merge_conflicts` and `story_merge` are its steps.
- `arrangement.py`: chapters and scenes are inserted, moved, split, joined or deleted. `follow_moved_text` is a step.
- `snapshot.py` notes what a change replaced, and `reversal.py` puts that back, for an undo.
- `impact.py`: which paragraphs a change put in conflict.
- `rename.py`, `mend_all.py` and `import_chapters.py`: changes to many chapters at once.
- `retcon_proposal.py` proposes what makes a statement true, in the prose and the `book_fields`. `retcon.py` commits it.

`sync` in `core/operations/sync.py` lists these steps in order.
"""
