"""Accounts, and all that becomes of what a player owns."""
