"""Find facts and the cast in prose."""
