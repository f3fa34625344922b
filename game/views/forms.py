import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from game import bots
from game.engine import Rules
from game.engine.rules import DECKS, MAX_SEATS, SWITCHES
from game.models.people import MAX_NAME
from game.services.deals import Seed, Setup

MAX_SALT = 128
CLOCKS = (15, 30, 45, 90, 180)
DEFAULT_CLOCK = 45


class Option(forms.CharField):
    """One of a few values, in any letter case. Left out, it is the default, if there is one."""

    def __init__(self, values: Any, message: Any, default: object = None) -> None:
        super().__init__(required=False)
        self.values = {str(value): value for value in values}
        self.message, self.default = message, default

    def clean(self, value: str | None) -> Any:
        text = (value or "").strip().lower()
        if not text and self.default is not None:
            return self.default
        if text not in self.values:
            raise ValidationError(self.message)
        return self.values[text]


SWITCH = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}


class Switch(Option):
    def __init__(self) -> None:
        super().__init__(SWITCH, _("A switch is either on or off."), default="off")

    def clean(self, value: str | None) -> bool:
        return SWITCH[super().clean(value)]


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
    level = Option(bots.LEVELS, _("Choose one of the levels."))
    seats = Option(range(2, MAX_SEATS + 1), _("A table seats two to six."), default=2)
    deck = Option(DECKS, _("A deck has 24, 36 or 52 cards."), default=36)
    transfer = Switch()
    first_bout_five = Switch()
    neighbours_only = Switch()

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["seats"] > self.setup().rules.max_seats:
            raise ValidationError(
                _("24 cards are enough for four players at most. Take a larger deck.")
            )

    def setup(self) -> Setup:
        data = self.cleaned_data
        rules = Rules(data["deck"], **{switch: data.get(switch, False) for switch in SWITCHES})
        return Setup(data["level"], data["seats"], rules)

    def choice(self) -> dict[str, Any]:
        """What the form shows next time."""
        data = getattr(self, "cleaned_data", {})
        return {key: data[key] for key in data.keys() - {"salt", "commitment", "name"}}


class NameForm(forms.Form):
    name = forms.CharField(error_messages={"required": _("Tell your friends what to call you.")})

    def clean_name(self) -> str:
        name = " ".join(unicodedata.normalize("NFC", self.cleaned_data["name"]).split())
        name = name.strip("\ufeff ")
        if not name or not name.replace("\u200d", "").isprintable():  # emoji have joiners
            raise ValidationError(_("A name cannot have invisible characters."))
        if len(name) > MAX_NAME:
            raise ValidationError(_("A name has 24 characters at most."))
        return name


class TableForm(NameForm, GameForm):
    level = Option(bots.LEVELS, _("Choose one of the levels."), default="experienced")
    clock = Option(CLOCKS, _("Choose one of the clocks."), default=DEFAULT_CLOCK)


def first_error(form: forms.BaseForm) -> str:
    return next((str(message) for errors in form.errors.values() for message in errors), "")


def whole_number(text: str | None) -> int | None:
    text = (text or "").strip()
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 10 else None
