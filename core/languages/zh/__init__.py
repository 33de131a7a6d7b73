"""Chinese word lists."""
