"""A model reads the prose for conflicts, and code proves each with two quotes that it has located."""
