from .games import Deal, Game, Status
from .names import name_key
from .parties import FormerInvite, Lobby, Party, Place
from .people import Player, Preferences, User, Visitor
from .scores import Category, Day, Score
from .seats import NotSeated, Review, Seat
from .setups import Setup

__all__ = [
    "Category",
    "Day",
    "Deal",
    "FormerInvite",
    "Game",
    "Lobby",
    "NotSeated",
    "Party",
    "Place",
    "Player",
    "Preferences",
    "Review",
    "Score",
    "Seat",
    "Setup",
    "Status",
    "User",
    "Visitor",
    "name_key",
]
