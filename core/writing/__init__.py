"""The questions that SAGA asks a model, and what it makes of the answers."""
