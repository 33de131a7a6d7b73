"""Read a file into blocks. `table.py` lists the formats.

The readers are `plain_text`, `markdown`, `docx`, `epub` and `html`. Each takes a `source_file.SourceFile`.
`unwrap` and `comments` serve the first two, and `rich_text` and `zip_and_xml` the other three.
"""
