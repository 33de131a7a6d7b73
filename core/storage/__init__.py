"""Keeps a book safe on disk, in its `.saga/` folder.

Start with `content` (versioned files that are never rewritten) and `journal` (every change, as a line of text).
`database` and `tables` are the SQLite index that the journal builds. `working_files` writes the author's copies in
`story/` and `chapters/`. `files` has the atomic writes that all of these use, and `links` keeps them inside the book.

`head_file`, `git_files`, `conflicted_copies` and `journal_forks` let a book be kept in git or a synced folder.
"""
