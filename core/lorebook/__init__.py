"""The lorebook: what the author knows of the world, and when a scene is told it."""
