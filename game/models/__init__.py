from .games import Deal, Game, Status
from .parties import FormerInvite, Lobby, Party, Place
from .people import Player, Preferences, User, Visitor, name_key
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
