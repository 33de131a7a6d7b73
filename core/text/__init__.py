"""Plain text: paragraphs, sentences, speech, length, mentions and differences."""
