"""The author's changes to a book: taking up edited files, and keeping history, facts and decisions with the text."""
