"""Template tags, built in to every template."""

from django import template

from game.board import art, coaching, words
from game.models import Preferences
from game.visitors import player_of

register = template.Library()

for tag in (art.face, art.chip, art.move_chips, art.suit_mark, art.icon, art.portrait):
    register.simple_tag(tag, name=tag.__name__)
register.filter("card_name", words.card_name)
register.filter("variant_name", words.variant_name)


@register.filter
def level_name(level: str) -> str:
    return str(words.LEVELS[level])


@register.filter
def grade_name(grade: str) -> str:
    return str(coaching.GRADES[grade])


@register.simple_tag(takes_context=True)
def preferences(context: template.Context) -> Preferences:
    """Error pages have no request, since they must show without a database."""
    player = player_of(context["request"]) if "request" in context else None
    return player.preferences if player else Preferences()
