"""A book's cast and who is in each scene, found without a model."""

from core.extraction.cast.book import BookReading, read_by_rules

__all__ = ["BookReading", "read_by_rules"]
