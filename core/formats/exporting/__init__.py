"""Export a novel or its story bible as EPUB, DOCX, Markdown or plain text.

Start at `edition.Edition`, which every writer takes. `novel` makes one's sections from chapters, and `bible` from the
canon, less the `spoilers`. The writers are `epub`, `docx` and `markdown_and_text`. To add a format, write a function
from an `Edition` to bytes, and call it from `core.operations.export`.
"""
