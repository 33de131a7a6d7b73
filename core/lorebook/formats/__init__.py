"""Read and write lorebook files: SillyTavern's, character cards, NovelAI's and SAGA's own.

Start at `read_lorebook`. To add a format, write a reader that returns a `parsed.ParsedLorebook`, as `novelai` does, and
recognise its files in `read_lorebook._read`.
"""
