from .games import Deal, Game, Status
from .names import name_key
from .parties import Claim, Departure, FormerInvite, Lobby, Party, Place, load_scene
from .people import Player, Preferences, User, Visitor
from .scores import Category, Day, Rivalry, Score
from .seats import NotSeated, Review, Seat
from .setups import Setup

__all__ = [
    "Category",
    "Claim",
    "Day",
    "Deal",
    "Departure",
    "FormerInvite",
    "Game",
    "Lobby",
    "NotSeated",
    "Party",
    "Place",
    "Player",
    "Preferences",
    "Review",
    "Rivalry",
    "Score",
    "Seat",
    "Setup",
    "Status",
    "User",
    "Visitor",
    "load_scene",
    "name_key",
]
