"""Find a whole book's cast, and who is in each scene, without a model.

Start at `finder.find_cast`. It lays the book out as a `flat_text`, has `english` or `chinese` find the people as
`records`, and turns those into proposals.
"""

from core.extraction.cast.finder import BookCast, find_cast

__all__ = ["BookCast", "find_cast"]
