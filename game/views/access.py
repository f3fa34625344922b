"""Who may see which game. Whatever a visitor may not see does not exist."""

from uuid import UUID

from django.http import Http404, HttpRequest

from game.models import Game, NotSeated, Seat
from game.visitors import visitor_of


def own_seat(request: HttpRequest, game_id: UUID) -> Seat:
    return Game.load(game_id).seat_of(visitor_of(request))


def own_finished_seat(request: HttpRequest, game_id: UUID) -> Seat:
    return _finished(own_seat(request, game_id))


def replayed_seat(request: HttpRequest, game_id: UUID | None, token: str | None) -> Seat:
    """The seat that a finished game is shown from: to its player, to staff, or by a shared link."""
    if game_id is None:
        seat = Seat.objects.select_related("game", "player").filter(share_token=token or "").first()
        if not seat:
            raise Http404
        return _finished(seat)
    game = Game.load(game_id)
    try:
        return _finished(game.seat_of(visitor_of(request)))
    except NotSeated:
        if request.user.is_staff and request.user.has_perm("game.view_game"):
            return _finished(min(game.sitters, key=lambda seat: seat.is_bot))
        raise


def _finished(seat: Seat) -> Seat:
    if not seat.game.is_over:
        raise Http404
    return seat
