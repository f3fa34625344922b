"""Sockets, and the server's own moves at the tables that they watch."""
