import unicodedata

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from game import bots
from game.models.people import MAX_NAME
from game.play.forms import NOT_A_LEVEL, GameForm
from game.web.fields import Option

CLOCKS = (15, 30, 45, 90, 180)
DEFAULT_CLOCK = 45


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
    level = Option(bots.LEVELS, NOT_A_LEVEL, default="experienced")
    clock = Option(CLOCKS, _("Choose one of the clocks."), default=DEFAULT_CLOCK)
