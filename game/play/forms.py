from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from game import bots
from game.board import words
from game.engine import Rules
from game.engine.rules import DECKS, MAX_SEATS, SWITCHES
from game.models import Player, Setup
from game.web.fields import NOT_A_SWITCH, SWITCH, Option, first_error

from .deals import Seed

MAX_SALT = 128
NOT_A_LEVEL = _("Choose one of the levels.")


class SeedForm(forms.Form):
    salt = forms.CharField(
        required=False,
        strip=False,
        max_length=MAX_SALT,
        error_messages={"max_length": _("The salt is too long.")},
    )
    commitment = forms.CharField(required=False, max_length=MAX_SALT)

    def seed(self) -> Seed:
        return Seed(self.cleaned_data["salt"], self.cleaned_data["commitment"].lower())


class GameForm(SeedForm):
    level = Option(bots.LEVELS, NOT_A_LEVEL)
    seats = Option(range(2, MAX_SEATS + 1), _("A table seats two to six."), default=2)
    deck = Option(DECKS, _("A deck has 24, 36 or 52 cards."), default=36)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields |= {name: Option(SWITCH, NOT_A_SWITCH, default=False) for name in SWITCHES}

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["seats"] > self.setup().rules.max_seats:
            raise ValidationError(
                _("24 cards are enough for four players at most. Take a larger deck.")
            )

    def setup(self) -> Setup:
        data = self.cleaned_data
        return Setup(data["level"], data["seats"], Rules.parse(data), data.get("clock", 0))

    def choice(self) -> dict[str, Any]:
        """What the form shows next time."""
        data = getattr(self, "cleaned_data", {})
        return {key: data[key] for key in data.keys() - {"salt", "commitment", "name", "once"}}


def options(player: Player | None, refused: GameForm | None, **usual: object) -> dict[str, Any]:
    """What a new-game form offers, and what it has chosen."""
    chosen = {"seats": 2, "deck": 36, "level": "experienced", **usual}
    chosen |= (player.last_setup if player else {}) | (refused.choice() if refused else {})
    switches = [(name, label, chosen.get(name)) for name, label in words.HOUSE_RULES.items()]
    return {
        "chosen": chosen,
        "error": first_error(refused) if refused else "",
        "levels": [(level, words.LEVEL_LINES[level]) for level in bots.LEVELS],
        "seat_counts": range(2, MAX_SEATS + 1),
        "decks": DECKS,
        "switches": switches,
        "unusual": chosen["deck"] != 36 or any(on for *_, on in switches),
    }
