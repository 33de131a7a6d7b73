"""Read a file into blocks. `table.py` lists the formats.

The readers are `plain_text`, `markdown`, `docx`, `epub` and `html`. Each takes a `source_file.SourceFile`.
`unwrap` and `comments` serve the first two, and `rich_text` and `zip_and_xml` the other three.
`rtf` and `odt` turn their files into styled paragraphs, and the module `paragraphs` turns those into blocks.

`projects` recognises a writing program's project. `scrivener`, `novelwriter` and `longform` read one through
`project_files`, and `binder` makes its chapters, in the project's own order.
"""
