"""Turns a seat's view into the board. Templates get what is built here, and never a game."""

from .render import render_board, render_frame

__all__ = ["render_board", "render_frame"]
