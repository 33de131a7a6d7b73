"""Sequencing: the graphs that plan a book and write its chapters, and their checkpoints."""
