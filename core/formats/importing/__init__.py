"""Split a manuscript that the author already has into chapters and scenes.

`read_manuscript` runs the pipeline:

    file -> reader -> blocks -> chapter detection -> manuscript

- `readers/` has one reader for each format, and the table that chooses among them.
- `blocks.py` is what every reader gives: a `Document` of paragraphs, with what the format says about each.
- `detection/` finds the chapter headings among the blocks, the same way for every format, and assembles the chapters.
- `manuscript.py` is the result.
- `left_out.py` holds what is not in the book. No step drops text: it calls `Document.leave_out`, with a reason.

`folder.py` runs this on the files of a folder, which `folder_files.py` lists and `folder_selection.py` chooses among.
`zipped_folder.py` unpacks such a folder. `resplit.py` applies the author's corrections to the result.
`saga_export.py` skips detection for a novel that SAGA exported.

To add a format, write a module in `readers/` with a function from `SourceFile` to `Document`, and add a row to
`FORMATS` in `readers/table.py`. Give a `level` to the blocks that the format marks as headings, and leave the rest to
detection. Then add the format to docs/reference/import.md, and a test to `tests/formats/`.
"""

from core.formats.importing.manuscript import ImportedChapter, Manuscript
from core.formats.importing.read_manuscript import read_manuscript

__all__ = ["ImportedChapter", "Manuscript", "read_manuscript"]
