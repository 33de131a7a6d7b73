"""Judges of a book. Each check is a pure function from a CheckInput to findings, in a file of its own."""
