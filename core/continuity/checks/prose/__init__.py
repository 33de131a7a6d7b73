"""What the voice and repetition checks measure in prose."""
