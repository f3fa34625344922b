"""How people's names are compared and shown. Unicode's own data decides."""

import unicodedata
from collections.abc import Sequence
from itertools import chain, count

import regex
from confusable_homoglyphs.confusables import confusables_data

MAX_NAME = 24

_APOSTROPHES = str.maketrans("’ʼ", "''")  # keyboards differ on the one in Ukrainian names
_IGNORABLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_INK = regex.compile(r"[\p{Letter}\p{Number}\p{Punctuation}\p{Symbol}]")


def name_key(name: str) -> str:
    """A name as it is looked up. SQLite's own case folding knows no Cyrillic."""
    return unicodedata.normalize("NFKC", name).strip().casefold().translate(_APOSTROPHES)


def is_visible(text: str) -> bool:
    # Braille's empty cell counts as a symbol, and only its name says that it is blank.
    inked = _INK.findall(_IGNORABLE.sub("", text))
    return any(not unicodedata.name(char, "").endswith("PATTERN BLANK") for char in inked)


def initial(name: str) -> str:
    """The first grapheme that shows, so that a flag or a joined emoji is not cut."""
    return next((str(g) for g in regex.findall(r"\X", name) if is_visible(g)), "").upper()


def look_alike(first: str, second: str) -> bool:
    """Whether two names differ only in case, spacing, or letters of the same shape."""
    return bool(_shapes(first) & _shapes(second))


def is_taken(name: str, taken: Sequence[str]) -> bool:
    return any(look_alike(name, other) for other in taken)


def told_apart(name: str, taken: Sequence[str]) -> str:
    """The name, with a number after it if it must have one."""
    numbered = (f"{name[: MAX_NAME - 2]} {number}" for number in count(2))
    return next(option for option in chain([name], numbered) if not is_taken(option, taken))


def _shapes(name: str) -> set[str]:
    bare = "".join(filter(_shows, unicodedata.normalize("NFKC", name)))
    return {name_key(bare), _shape(name_key(bare)), _shape(bare).casefold()}


def _shows(char: str) -> bool:
    return is_visible(char) or (unicodedata.combining(char) > 0 and not _IGNORABLE.match(char))


def _shape(text: str) -> str:
    """Look-alikes are listed under one letter that stands for them all, so it takes two steps."""
    return "".join(_first_twin(_first_twin(char)) for char in text)


def _first_twin(char: str) -> str:
    twins = (twin["c"] for twin in confusables_data.get(char, ()))
    return min([char, *(twin for twin in twins if len(twin) == 1)])
