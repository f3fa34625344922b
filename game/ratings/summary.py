"""An account's ratings, as its own pages and its public one show them."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from game.models import Ladder, Player, Rating

LADDERS = {Ladder.DUEL: _("Duels"), Ladder.TABLE: _("Larger tables"), Ladder.TEAMS: _("Teams")}
CHART_GAMES = 100
CHART_WIDTH, CHART_HEIGHT = 600, 100


def ratings_of(player: Player) -> list[dict[str, Any]]:
    """The duel's is always there, since it is where everybody starts."""
    stored = {rating.ladder: rating for rating in player.ratings.all()} if player.pk else {}
    shown = [ladder for ladder in Ladder if ladder in stored or ladder == Ladder.DUEL]
    return [
        {
            "name": LADDERS[ladder],
            "rating": stored.get(ladder) or Rating(ladder=ladder),
            "chart": _chart(player, ladder) if ladder in stored else None,
        }
        for ladder in shown
    ]


def _chart(player: Player, ladder: Ladder) -> dict[str, Any] | None:
    latest = player.rated_games.filter(ladder=ladder).order_by("-pk")[:CHART_GAMES]
    games = list(latest.values_list("before", "after"))[::-1]
    if not games:
        return None
    points = [games[0][0], *(after for _before, after in games)]
    low, high = min(points) // 50 * 50, max(points) // 50 * 50 + 50
    step, scale = CHART_WIDTH / len(games), CHART_HEIGHT / (high - low)
    line = " ".join(f"{i * step:.1f},{(high - p) * scale:.1f}" for i, p in enumerate(points))
    return {"line": line, "low": low, "high": high, "games": len(games)}
