"""Lorebook files: those of other tools, and our own."""
