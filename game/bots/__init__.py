"""The computer's players: a seat's view goes in, moves come out. Nothing here knows Django."""

from .levels import LEVELS, choose, is_ready, warm_up

__all__ = ["LEVELS", "choose", "is_ready", "warm_up"]
