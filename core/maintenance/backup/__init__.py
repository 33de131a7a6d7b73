"""Snapshots of a book in a folder or on S3, plain or encrypted."""
