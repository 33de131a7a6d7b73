"""Word lists, one folder for each language."""
