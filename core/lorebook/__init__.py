"""The lorebook: the author's entries about the world, each put into a prompt when its keywords appear.

Start at `entries.Lorebook`, which stores them. `triggers` decides which entries a text calls up, by `plain_keys` and
`regex_keys`. To import a file, `formats` reads it and `merge` matches it with the present entries. The data types
are in `core.story.lore`.
"""
