"""Lessons and puzzles: arranged cards on the real table, which are never stored as games."""
