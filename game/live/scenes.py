"""What is at a table's address now, a lobby or its game, and a visitor's board of it."""

from uuid import UUID

from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString

from game import board, table
from game.engine import commitment_to
from game.models import Game, Lobby, Visitor
from game.play.commitments import rematch_secret

Scene = Game | Lobby


def load(scene_id: UUID) -> Scene:
    """Raises `Game.DoesNotExist`."""
    try:
        return Game.load(scene_id)
    except Game.DoesNotExist:
        # With no lobby either, its game may have been dealt just now.
        return Lobby.objects.filter(pk=scene_id).first() or Game.load(scene_id)


def board_of(scene: Scene, visitor: Visitor, origin: str, refusal: str = "") -> SafeString:
    """`origin` is the site's address, for the invitation. Raises `NotSeated`."""
    seat = scene.seat_of(visitor)
    assert seat.player
    score = board.Score(seat.player.wins, seat.player.draws, seat.player.losses)
    frame = board.Frame(str(scene.pk), scene.commitment, score, refusal)
    if isinstance(scene, Lobby):
        return board.render_lobby(_lobby_view(scene, seat.number, origin), frame)
    if scene.is_over and scene.party_id:
        frame = frame._replace(rematch_offered=Lobby.objects.filter(party=scene.party_id).exists())
    elif scene.is_over:
        frame = frame._replace(next_commitment=commitment_to(rematch_secret(scene)))
    return board.render_board(table.view(scene.table, seat.number, timezone.now()), frame)


def _lobby_view(lobby: Lobby, viewer: int, origin: str) -> board.LobbyView:
    return board.LobbyView(
        version=lobby.version,
        viewer=viewer,
        host=lobby.host,
        people={place.number: board.Waiting(place.name, place.losses) for place in lobby.seated},
        invite=lobby.party.invite,
        link=origin + reverse("join", args=[lobby.party.invite]),
        **lobby.setup._asdict(),
    )
