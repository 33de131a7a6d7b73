"""A book's cast and who is in each scene, found without a model."""

from core.extraction.cast.finder import BookCast, find_cast

__all__ = ["BookCast", "find_cast"]
