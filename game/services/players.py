from typing import Any

from django.db import transaction
from django.utils import timezone

from game.models import Player, User, Visitor


def enrol(visitor: Visitor) -> Player:
    """A player for a visitor who has none yet."""
    if visitor.user_id:
        return Player.objects.get_or_create(user_id=visitor.user_id)[0]
    return Player.objects.create()


def remember(player: Player, **fields: Any) -> None:
    Player.objects.filter(pk=player.pk).update(**fields)


def note_visit(player: Player) -> None:
    remember(player, last_seen=timezone.localdate())


@transaction.atomic
def set_preferences(player: Player, changes: dict[str, bool]) -> None:
    current = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    remember(player, settings=current.settings | changes)


def set_language(user_id: int, language: str) -> None:
    User.objects.filter(pk=user_id).update(language=language)
