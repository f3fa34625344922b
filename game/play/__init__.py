"""Starting games, and the one locked path by which a stored game changes."""
