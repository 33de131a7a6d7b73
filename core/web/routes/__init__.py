"""The routes under `/api/v1`. Each parses, calls an operation, and shows the result."""
