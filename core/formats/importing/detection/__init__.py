"""Find the chapters among a document's blocks, whatever format they came from.

1. `scene_breaks` marks the breaks that no reader could know for such.
2. `labels` says what each line would mean as a heading, with the words in `core.languages.headings`.
3. `chapter_starts` chooses the lines that do start chapters, helped by `table_of_contents` and `unmarked_headings`.
4. `assemble` puts every block in a chapter, a title (see `titles`), or the front or back matter.
"""
