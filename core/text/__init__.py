"""Functions on plain text, which know nothing of books or models.

Start with `paragraphs` (paragraphs and sentences) and `words` (length and comparison). `quotes` finds a model's quote
in a text, `mentions` finds names and keywords, `dialogue` tells speech from narration, `diff` compares two texts,
`replace` edits one in place, `printable` strips control characters, and `decoding` turns bytes into text.
"""
