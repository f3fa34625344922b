"""Stored scores, worked out afresh from the seats."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import date
from uuid import UUID

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet
from django.db.models.functions import Greatest
from django.utils.timezone import localdate

from game.models import FRIENDS, Day, Game, Outcome, Player, Score, Seat, Status

BATCH = 500
_TOTALS = ("wins", "draws", "losses", "streak", "best_streak")


def rebuild_all() -> int:
    """Safe while games are played. Returns the number of players."""
    ids = list(Player.objects.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        rebuild_players(ids[start : start + BATCH])
    _rebuild_days()
    return len(ids)


@transaction.atomic
def rebuild_players(ids: Collection[int]) -> None:
    locked = Player.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")
    stored = {row[0]: row[1:] for row in locked.values_list("pk", *_TOTALS)}
    totals = {pk: Counter[str]() for pk in stored}
    scores = defaultdict[tuple[int, str, bool], Counter[str]](Counter)
    seats = Seat.objects.filter(player__in=stored, scored_at__isnull=False)
    results = seats.order_by("scored_at", "pk").values_list(
        "player", "level", "transfer", "outcome"
    )
    for pk, level, transfer, outcome in results:
        total, counter = totals[pk], Outcome(outcome).counter
        total[counter] += 1
        total["streak"] = total["streak"] + 1 if outcome == Outcome.WON else 0
        total["best_streak"] = max(total["best_streak"], total["streak"])
        scores[pk, level, transfer][counter] += 1

    for pk, total in totals.items():
        if stored[pk] != tuple(total[field] for field in _TOTALS):
            Player.objects.filter(pk=pk).update(**{field: total[field] for field in _TOTALS})
    Score.objects.filter(player__in=stored).delete()
    Score.objects.bulk_create(
        Score(player_id=pk, level=level, transfer=transfer, **counts)
        for (pk, level, transfer), counts in scores.items()
    )


@transaction.atomic
def erase_games(ids: Collection[UUID]) -> None:
    """Deletes games and takes them out of the daily figures, which so still match a rebuild."""
    locked = Game.objects.select_for_update().filter(pk__in=ids).order_by("pk")
    games = Game.objects.filter(pk__in=list(locked.values_list("pk", flat=True)))
    days = _count_days(games)
    games.only("pk").delete()
    for (day, level), counts in sorted(days.items()):
        less = {field: Greatest(F(field) - count, 0) for field, count in counts.items()}
        Day.objects.filter(date=day, level=level).update(**less)


@transaction.atomic
def _rebuild_days() -> None:
    # Deleting first locks the rows: a game that ends meanwhile waits, and then adds itself.
    Day.objects.all().delete()
    days = _count_days(Game.objects.all())
    Day.objects.bulk_create(
        (Day(date=day, level=level, **counts) for (day, level), counts in days.items()),
        ignore_conflicts=True,
    )


def _count_days(games: QuerySet[Game]) -> dict[tuple[date, str], Counter[str]]:
    days = defaultdict[tuple[date, str], Counter[str]](Counter)
    finished = games.filter(status=Status.OVER, practice=False).values("pk")
    counted = finished.annotate(persons=Count("seats", filter=Q(seats__is_bot=False)))
    for when, level, persons in counted.values_list("finished_at", "level", "persons").iterator():
        days[localdate(when), FRIENDS if persons > 1 else level]["games"] += 1
    seats = Seat.objects.filter(game__in=games, scored_at__isnull=False).order_by()
    for when, level, outcome in seats.values_list("scored_at", "level", "outcome").iterator():
        days[localdate(when), level][Outcome(outcome).counter] += 1
    return days
