"""Outcomes, and counting each of them exactly once. The caller holds the game's lock."""

from collections.abc import Iterable
from typing import Any

from django.db import models
from django.db.models import F
from django.utils import timezone

from game.models import Day, Game, Outcome, Player, Score, Seat, Status


def after_bout(game: Game) -> None:
    state = game.state
    if state.result:
        finish(game, state.result.fool, state.result.drawn)
    else:
        out = [seat for seat in game.people if seat.number not in state.playing]
        settle(game, [(seat, Outcome.WON) for seat in out])


def finish(game: Game, fool: int | None, drawn: Iterable[int] = ()) -> None:
    game.status, game.fool, game.due_at = Status.OVER, fool, None
    game.finished_at = timezone.now()
    outcomes = dict.fromkeys(drawn, Outcome.DRAWN) | {fool: Outcome.LOST}
    settle(game, [(seat, outcomes.get(seat.number, Outcome.WON)) for seat in game.sitters])
    game.tally = [
        losses + (seat.outcome == Outcome.LOST)
        for losses, seat in zip(game.tally, game.sitters, strict=True)
    ]
    if not game.practice:
        _add_one(Day, "games", date=timezone.localdate(), level=game.opposition)


def settle(game: Game, outcomes: list[tuple[Seat, Outcome]]) -> None:
    """Gives seats their outcomes. A seat that has one keeps it."""
    fresh = [(seat, outcome) for seat, outcome in outcomes if not seat.outcome]
    scored = []
    # Players are locked in order, and before the day's row, so that games cannot deadlock.
    for seat, outcome in sorted(fresh, key=lambda item: item[0].player_id or 0):
        seat.outcome = outcome
        if seat.player_id and seat.number in game.moved and not game.practice:
            seat.scored_at, seat.level, seat.transfer = (
                timezone.now(),
                game.opposition,
                game.transfer,
            )
            seat.player = _count(seat.player_id, seat, outcome)
            scored.append(outcome)
        seat.save(update_fields=["outcome", "scored_at", "level", "transfer"])
    for outcome in scored:
        _add_one(Day, outcome.counter, date=timezone.localdate(), level=game.opposition)


def _count(player_id: int, seat: Seat, outcome: Outcome) -> Player:
    player = Player.objects.select_for_update(no_key=True).get(pk=player_id)
    setattr(player, outcome.counter, getattr(player, outcome.counter) + 1)
    player.streak = player.streak + 1 if outcome == Outcome.WON else 0
    player.best_streak = max(player.best_streak, player.streak)
    player.save(update_fields=[outcome.counter, "streak", "best_streak"])
    _add_one(Score, outcome.counter, player=player, level=seat.level, transfer=seat.transfer)
    return player


def _add_one(model: type[models.Model], counter: str, **key: Any) -> None:
    rows = model._default_manager
    if not rows.filter(**key).update(**{counter: F(counter) + 1}):
        rows.get_or_create(**key)
        rows.filter(**key).update(**{counter: F(counter) + 1})
