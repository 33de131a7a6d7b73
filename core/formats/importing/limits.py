"""Limit how much an import reads. Each limit is far above any novel, and is checked before the work it guards."""

MEGABYTE = 1024 * 1024

MAX_TEXT_BYTES = 50 * MEGABYTE
MAX_LINES = 1_000_000
MAX_ARCHIVE_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_ELEMENTS = 2_000_000
MAX_PARAGRAPHS = 200_000
MAX_RTF_CODES = 5_000_000
MAX_MARKUP_DEPTH = 256
"""The XML parser's own limit."""
MAX_FILES = 10_000
MAX_FOLDER_DEPTH = 8
