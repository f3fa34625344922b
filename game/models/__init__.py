from .games import Game, Move, NotSeated, Pledge, Status
from .people import Player, Preferences, User, Visitor, name_key
from .scores import Day, Score
from .seats import FRIENDS, Outcome, Review, Seat

__all__ = [
    "FRIENDS",
    "Day",
    "Game",
    "Move",
    "NotSeated",
    "Outcome",
    "Player",
    "Pledge",
    "Preferences",
    "Review",
    "Score",
    "Seat",
    "Status",
    "User",
    "Visitor",
    "name_key",
]
