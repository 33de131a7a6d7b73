"""Writes a book out. A novel or a story bible becomes an `Edition`, and each format has one writer of those."""
