"""Strict mocks of the providers. Each refuses what its provider refuses, caches by its rules, and keeps a bill."""
