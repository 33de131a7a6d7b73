"""A model that runs on this machine, behind the same protocol as any other."""
