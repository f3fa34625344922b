"""A finished game again: its replay, record, proof and review."""
