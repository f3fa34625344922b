"""The table in a browser: its routes, its sockets, and the rooms that play what is due."""
