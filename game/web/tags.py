"""Template tags of the site, built in to every template."""

from django import template

from game.models import Preferences, names

register = template.Library()
register.filter(names.initial)


@register.simple_tag(takes_context=True)
def preferences(context: template.Context) -> Preferences:
    """Error pages have no request, since they must show without a database."""
    player = context["request"].visit.player if "request" in context else None
    return player.preferences if player else Preferences()
