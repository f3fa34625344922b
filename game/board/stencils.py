"""Runs a template once for each shape of page, and after that only fills in the blanks.

Django takes longer over a board's template than over all the rest of a move.
"""

from collections.abc import Hashable, Mapping
from functools import lru_cache
from uuid import uuid4

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language


def fill(template: str, shape: Mapping[str, Hashable], blanks: Mapping[str, str]) -> SafeString:
    """The template may print a blank, or ask whether it is empty, but must not look into it."""
    filled = tuple([name for name, text in blanks.items() if text])
    return format_html(_stencil(template, get_language(), tuple(shape.items()), filled), **blanks)


@lru_cache(maxsize=2048)
def _stencil(
    template: str, language: str, shape: tuple[tuple[str, Hashable], ...], blanks: tuple[str, ...]
) -> str:
    marks = {name: str(uuid4()) for name in blanks}  # no user's text can pass for one
    stencil = render_to_string(template, dict(shape) | marks).replace("{", "{{").replace("}", "}}")
    for name, mark in marks.items():
        stencil = stencil.replace(mark, f"{{{name}}}")
    return stencil
