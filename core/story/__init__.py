"""The frozen data types that every other part speaks in."""
