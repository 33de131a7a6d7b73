"""The book as its author sees it: the plan, the chapters and their versions.

Start with `chapters`, which looks chapters up and records their versions, and `story_files`, which loads and saves the
bible, cast and outline. `chapter_index` applies journal entries to the chapter tables. `story_format` and `yaml_text`
read and write the files in `story/`. `series` holds the books that this one follows.
"""
