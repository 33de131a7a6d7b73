"""The immutable data types that the other packages share. Nothing here reads a file or calls a model.

- The plan: `plan` (bible, cast, outline, threads, scene cards), `thread_plan`, `book_size` and `card_time`.
- The prose: `chapter`, `position`, `language` and `series`.
- What is known: `facts`, `relations`, `lore` and `threads`.
- `findings` is what checks report, and `run_options` what an author asks of a run.
"""
