"""Judges of a book. Each check is a pure function from a Reading to findings, in a file of its own."""
