"""A player's score, form and past games. Nothing here counts games: the scores are stored."""

from collections.abc import Iterable
from statistics import fmean
from typing import Any

from django.db.models import QuerySet, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.board import words
from game.models import Outcome, Player, Score, Seat
from game.services import exports
from game.visitors import player_of

from .paging import Mark, newest_first

PAGE = 20
FORM_GAMES, FORM_SPAN = 100, 10  # the chart's games, and how many each of its points averages
CHART_WIDTH, CHART_HEIGHT = 600, 100

OUTCOMES = {
    "won": pgettext_lazy("result", "Win"),
    "drawn": pgettext_lazy("result", "Draw"),
    "lost": pgettext_lazy("result", "Loss"),
}
VARIANTS = {"podkidnoy": _("Podkidnoy"), "perevodnoy": _("Perevodnoy")}
FILTERS = {
    "level": (_("Opponent"), words.LEVELS),
    "variant": (_("Game"), VARIANTS),
    "outcome": (_("Result"), OUTCOMES),
}
_POINTS = {"won": 1, "drawn": 0.5, "lost": 0}


@require_safe
@never_cache
def stats(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    if not player:
        return render(request, "stats/page.html", {"score": Player()})
    asked = {name: request.GET.get(name, "").strip().lower() for name in FILTERS}
    chosen = {name: value for name, value in asked.items() if value in FILTERS[name][1]}
    before = Mark.parse(request.GET.get("before", ""))
    scores, scored = list(player.scores.all()), player.seats.filter(scored_at__isnull=False)
    unfinished = player.seats.filter(outcome="").select_related("game").order_by()
    context = {
        "score": player,
        "tables": breakdown(scores),
        "form": _form(scored),
        "unfinished": sorted((s.game for s in unfinished), key=lambda g: g.changed_at)[::-1],
        "filters": [
            (name, label, options.items(), chosen.get(name))
            for name, (label, options) in FILTERS.items()
        ],
        "misread": any(value and name not in chosen for name, value in asked.items()),
        "count": _count(scores, chosen),
        "before": before,
        "parts": () if player.user_id else range(1, exports.count_parts(player) + 1),
    }
    return render(request, "stats/page.html", context | _history(scored, chosen, before))


def breakdown(scores: list[Score]) -> list[tuple[Any, list[dict[str, Any]]]]:
    """The score by level, and by variant."""
    levels = [
        tally_row(name, (s for s in scores if s.level == level)) | {"level": level}
        for level, name in words.LEVELS.items()
    ]
    variants = [
        tally_row(words.variant_name(transfer), (s for s in scores if s.transfer == transfer))
        for transfer in (False, True)
    ]
    return [(_("Opponent"), levels), (_("Game"), variants)]


def tally_row(name: object, tallies: Iterable[Any]) -> dict[str, Any]:
    counts = [(tally.wins, tally.draws, tally.losses) for tally in tallies]
    wins, draws, losses = map(sum, zip((0, 0, 0), *counts, strict=True))
    played = wins + draws + losses
    return {"name": name, "wins": wins, "draws": draws, "losses": losses, "played": played}


def _count(scores: list[Score], chosen: dict[str, str]) -> int:
    counter = Outcome(chosen["outcome"]).counter if "outcome" in chosen else "played"
    return sum(
        getattr(score, counter)
        for score in scores
        if chosen.get("level") in (None, score.level)
        and chosen.get("variant") in (None, "perevodnoy" if score.transfer else "podkidnoy")
    )


def _history(seats: QuerySet[Seat], chosen: dict[str, str], before: Mark | None) -> dict[str, Any]:
    seats = seats.filter(**{name: chosen[name] for name in chosen.keys() - {"variant"}})
    if "variant" in chosen:
        # SQLite uses no index for a bare boolean.
        seats = seats.filter(transfer__in=[chosen["variant"] == "perevodnoy"])
    found = list(newest_first(seats, "scored_at", "game_id", before)[: PAGE + 1])
    page = found[:PAGE]
    prefetch_related_objects(page, "game")
    exports.fetch_sitters(seat.game for seat in page)
    last = page[-1] if found[PAGE:] else None
    return {
        "history": [(seat, OUTCOMES[seat.outcome], _friends_of(seat)) for seat in page],
        "older": str(Mark(last.scored_at, last.game_id)) if last and last.scored_at else "",
    }


def _friends_of(seat: Seat) -> list[str]:
    return [words.seat_name(s) for s in seat.game.sitters if not s.is_bot and s != seat]


def _form(seats: QuerySet[Seat]) -> dict[str, Any] | None:
    """The share of points over the last few games, after each of the latest games."""
    latest = seats.order_by("-scored_at").values_list("scored_at", "outcome")
    games = list(latest[: FORM_GAMES + FORM_SPAN - 1])[::-1]
    if len(games) < 2:
        return None
    points = [_POINTS[outcome] for _date, outcome in games]
    shares = [fmean(points[max(0, i + 1 - FORM_SPAN) : i + 1]) for i in range(len(points))]
    shares, games = shares[-FORM_GAMES:], games[-FORM_GAMES:]
    step = CHART_WIDTH / (len(shares) - 1)
    return {
        "line": " ".join(
            f"{i * step:.1f},{(1 - share) * CHART_HEIGHT:.1f}" for i, share in enumerate(shares)
        ),
        "now": round(100 * shares[-1]),
        "first": games[0][0],
        "last": games[-1][0],
    }
