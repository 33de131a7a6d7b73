"""The canon: what is true in the story, from when, and on whose word."""
