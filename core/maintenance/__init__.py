"""Looking after a stored book: verifying, repairing, cleaning up and backing up."""
