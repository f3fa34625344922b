"""The opponents: a seat's view in, moves out. No Django here."""
