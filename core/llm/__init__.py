"""Talking to language models: endpoints, requests, replies and what they cost."""
