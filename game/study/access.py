"""Who may see which game. Whatever a visitor may not see does not exist."""

from uuid import UUID

from django.http import Http404

from game.models import Game, NotSeated, Seat
from game.web.visits import Request


def own_finished_seat(request: Request, game_id: UUID) -> Seat:
    return _finished(Game.load(game_id).seat_of(request.visit.visitor))


def replayed_seat(request: Request, game_id: UUID | None, token: str | None) -> Seat:
    """The seat that a finished game is shown from: to its player, to staff, or by a shared link."""
    if game_id is None:
        seat = Seat.objects.select_related("game", "player").filter(share_token=token or "").first()
        if not seat:
            raise Http404
        return _finished(seat)
    game = Game.load(game_id)
    try:
        return _finished(game.seat_of(request.visit.visitor))
    except NotSeated:
        if request.user.is_staff and request.user.has_perm("game.view_game"):
            return _finished(min(game.seated, key=lambda seat: bool(seat.bot)))
        raise


def _finished(seat: Seat) -> Seat:
    if not seat.game.is_over:
        raise Http404
    return seat
