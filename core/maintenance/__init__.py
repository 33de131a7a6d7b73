"""Verifies, repairs, cleans up and backs up a stored book.

Start with `scan`, which every one of these begins with. `problems` turns a scan into the report of `saga verify`, and
`repair` fixes what it finds. `garbage` and `compaction` are the two halves of `saga gc`. `backup` takes and restores
snapshots.
"""
