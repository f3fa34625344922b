"""The twenty characters: who plays at each level, how well, and with what habit."""

from typing import NamedTuple


class Style(NamedTuple):
    level: str
    habit: str  # a function of habits.py, or one of the two that `durak habits` finds by solving
    pull: float  # how often the habit decides; for a Master, the log odds that it adds
    # Below Master, the share of moves made as a level lower (under 0) or higher (over 0) would.
    # For a Master, the noise in its values, in log odds.
    skill: float
    effort: float = 0  # a Master's share of the full search


# Weakest first. `durak anchors` measures the steps, and `durak habits` the habits.
STYLES: dict[str, Style] = {
    "bublik": Style("pushover", "spends_trumps", 0.25, 0),
    "button": Style("pushover", "plays_pictures", 0.8, 0.1),
    "speckle": Style("pushover", "takes_readily", 0.3, 0.57),
    "dozy": Style("pushover", "misses_throw_ins", 0.7, 0.77),
    "straw": Style("pushover", "spares_takers", 1, 0.57),
    "tuzik": Style("novice", "throws_everything", 1, -0.8),
    "pastel": Style("novice", "plays_red", 0.8, -0.2),
    "bemol": Style("novice", "echoes_the_suit", 0.9, -0.13),
    "zippy": Style("novice", "leads_high", 0.4, 0.2),
    "croak": Style("novice", "transfers", 1, 0.27),
    "onisim": Style("experienced", "hoards_trumps", 0.8, -0.22),
    "dahlia": Style("experienced", "leads_low_trumps", 0.9, -0.03),
    "bosun": Style("experienced", "ends_with_trumps", 0.8, 0),
    "russet": Style("experienced", "loads_takers", 1, -0.03),
    "glafira": Style("experienced", "leads_pairs", 0.7, 0),
    "purrcy": Style("master", "forgets", 0.13, 0.02),
    "ticktock": Style("master", "never_takes", 1, 0.1, 0.0002),
    "midnight": Style("master", "presses_a_suit", 0.25, 0.05, 0.004),
    "axiom": Style("master", "matches_ranks", 0.35, 0, 0.15),
    "sirius": Style("master", "counts_to_the_end", 0, 0, 1),
}
LADDER = tuple(STYLES)
# A level's name stands for its usual character.
USUAL = {"pushover": "bublik", "novice": "zippy", "experienced": "glafira", "master": "sirius"}


def _nearest_first(level: str) -> tuple[str, ...]:
    keys = [key for key in LADDER if STYLES[key].level == level]
    return tuple(sorted(keys, key=lambda key: abs(keys.index(key) - keys.index(USUAL[level]))))


# Five each, since one table can seat five bots of a level. They sit down in this order.
CAST = {level: _nearest_first(level) for level in USUAL}
