"""Reading what a form or an address says."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

SWITCH = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}
NOT_A_SWITCH = _("A switch is either on or off.")


class Option(forms.CharField):
    """One of a few values, in any letter case. Left out, it is the default, if there is one."""

    def __init__(self, values: Any, message: Any, default: object = None) -> None:
        super().__init__(required=False)
        self.values = values if isinstance(values, dict) else {str(v): v for v in values}
        self.message, self.default = message, default

    def clean(self, value: str | None) -> Any:
        text = (value or "").strip().lower()
        if not text and self.default is not None:
            return self.default
        if text not in self.values:
            raise ValidationError(self.message)
        return self.values[text]


def first_error(form: forms.BaseForm) -> str:
    return next((str(message) for errors in form.errors.values() for message in errors), "")


def whole_number(text: str | None) -> int | None:
    text = (text or "").strip()
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 10 else None
