"""Ratings: working them out, the leaders, and each account's public page."""
