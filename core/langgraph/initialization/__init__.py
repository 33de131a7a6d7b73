"""The steps that plan a book by filling in whatever its story files leave blank."""
