"""Takes and restores snapshots of a book, in a folder or on S3, plain or encrypted.

Start with `create_snapshot` and `restore_snapshot`. Below them, `snapshots` lists a book's files, `repository`
compresses and encrypts their parts, and `targets`, `s3` and `zip_target` store those. `encryption` keeps an
encrypted backup from turning plain, and `repair_source` lends files to a repair.
"""
