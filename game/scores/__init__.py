"""Scores: counting them, rebuilding them, and the statistics page."""
