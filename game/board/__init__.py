"""A typed view goes in, and the board comes out as markup and words. It knows no models."""

from .frames import Frame, Score
from .lobby import LobbyView, Waiting, render_lobby
from .render import render_board, render_replay

__all__ = [
    "Frame",
    "LobbyView",
    "Score",
    "Waiting",
    "render_board",
    "render_lobby",
    "render_replay",
]
