"""Views are thin: find out who is asking, call a service, render."""
