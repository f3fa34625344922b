"""All that the site holds about a player, in parts of a bounded size."""

from collections.abc import Iterable
from math import ceil

from django.db.models import Prefetch, prefetch_related_objects

from game.engine.record import Json
from game.models import Game, Player, Review, Seat, Status

GAMES_IN_A_PART = 1000


def count_parts(player: Player) -> int:
    unscored = player.seats.filter(scored_at=None).count()
    return max(1, ceil((player.played + unscored) / GAMES_IN_A_PART))


def export(player: Player, part: int) -> Json:
    """Parts count from 1, oldest games first. Live games are left out: they hold secrets."""
    start = (part - 1) * GAMES_IN_A_PART
    ids = player.seats.order_by("game_date", "pk").values_list("pk", flat=True)
    chosen = Seat.objects.filter(pk__in=list(ids[start : start + GAMES_IN_A_PART]))
    seats = [
        seat
        for seat in chosen.select_related("game").order_by("game_date", "pk")
        if seat.game.status == Status.OVER
    ]
    fetch_sitters(seat.game for seat in seats)
    reviews = dict(Review.objects.filter(seat__in=chosen).values_list("seat", "verdict"))
    user = player.user
    return {
        "part": part,
        "parts": count_parts(player),
        "account": user
        and {
            "name": user.username,
            "email": user.email,
            "first_name": user.first_name,
            "last_name": user.last_name,
            "language": user.language,
            "joined": user.date_joined,
            "last_login": user.last_login,
        },
        "name_at_tables": player.name,
        "last_seen": player.last_seen,
        "settings": player.preferences._asdict(),
        "last_setup": player.last_setup,
        "score": {
            field: getattr(player, field)
            for field in ("wins", "draws", "losses", "streak", "best_streak")
        },
        "scores": list(player.scores.values("level", "transfer", "wins", "draws", "losses")),
        "games": [_game(seat, reviews.get(seat.pk)) for seat in seats],
    }


def fetch_sitters(games: Iterable[Game]) -> None:
    """Loads the seats of many games in one query."""
    seats = Seat.objects.select_related("player__user")
    games = list(games)
    prefetch_related_objects(games, Prefetch("seats", seats))
    for game in games:
        game.sitters = list(game.seats.all())


def _game(seat: Seat, review: Json | None) -> Json:
    return seat.game.record() | {
        "id": seat.game_id,
        "seat": seat.number,
        "outcome": seat.outcome,
        "scored": seat.scored_at is not None,
        "practice": seat.game.practice,
        "hinted": seat.game.hinted,
        "share_token": seat.share_token,
        "review": review,
    }
