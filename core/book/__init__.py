"""The book as the author sees it: story files, chapters and their versions."""
