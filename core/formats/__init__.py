"""Import a manuscript from a file, and export the book to one."""
