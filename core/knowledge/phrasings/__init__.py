"""The wordings in which prose states each relation. `language` says how they are written."""
