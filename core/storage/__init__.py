"""What keeps a book safe on disk: atomic files, the content store, the journal and the database."""
