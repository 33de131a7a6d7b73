"""The web workspace: an HTTP API over the operations, and the pages that use it."""
