"""A book's cast, who is in each scene, and what is plainly stated of them, by rules alone."""

from core.knowledge.cast.book import BookReading, read_by_rules

__all__ = ["BookReading", "read_by_rules"]
