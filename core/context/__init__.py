"""What a model is told about the book, within a token budget."""
