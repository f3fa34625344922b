"""A party's lobby: sitting down, leaving and dealing. Each change holds the party's lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from game.engine.state import clockwise
from game.models import Game, Lobby, Party, Place, Player, Seat, Setup, Visitor
from game.models.games import new_secret
from game.play import deals, store
from game.table import Cause, Kind, Outcome, Refused
from game.web.announcements import announce_on_commit


@transaction.atomic
def open_party(player: Player, name: str, setup: Setup) -> Lobby:
    lobby = _open(Party.objects.create(), setup, dealer=setup.seats - 1)
    _sit(lobby, player, name)
    return lobby


def scene_of(party: Party) -> Lobby | Game:
    """Where the party is now. Raises `Game.DoesNotExist` if nothing is left of it."""
    if scene := Lobby.objects.filter(party=party).first() or party.last_game():
        return scene
    raise Game.DoesNotExist


@transaction.atomic
def join(party_id: int, player: Player, name: str) -> Lobby | Game:
    """Seats a person for the party's next game. The first to do so after a game opens its lobby."""
    party = _lock(party_id)
    scene = scene_of(party)
    if isinstance(scene, Game) and scene.is_over:
        with store.locked(scene.pk) as last:
            scene = _open(party, last.setup, deals.next_dealer(last))
            store.touch(last)
    if all(seat.player != player for seat in scene.seated):
        require_free_seat(scene)
        assert isinstance(scene, Lobby)
        _sit(scene, player, name)
    return scene


def require_free_seat(scene: Lobby | Game) -> None:
    if isinstance(scene, Game):
        if not scene.is_over:
            raise Refused(Cause.STARTED)
    elif len(scene.seated) == scene.seat_count:
        raise Refused(Cause.NO_SEAT_LEFT)


def start(lobby_id: UUID, visitor: Visitor, seed: deals.Seed) -> Game:
    """Fills the empty seats with bots and deals."""
    with locked(lobby_id) as lobby:
        _require_host(lobby, visitor)
        last = lobby.party.last_game()
        bots = [seat for seat in last.seated if seat.bot] if last else []
        seats = [Seat(number=s.number, bot=s.bot, losses=_losses_after(s)) for s in bots]
        seats += [
            Seat(number=place.number, player=place.player, name=place.name, losses=place.losses)
            for place in lobby.seated
        ]
        inherited = {"id": lobby.pk, "version": lobby.version + 1, "party": lobby.party}
        game = deals.deal(
            Kind(lobby.kind), lobby.setup, seats, lobby.dealer, seed, lobby.secret, **inherited
        )
        lobby.delete()
        announce_on_commit(game.pk, game.version)
    return game


def unseat(lobby_id: UUID, visitor: Visitor, number: int) -> Lobby:
    """The host frees the seat of someone who is not coming."""
    with locked(lobby_id) as lobby:
        _require_host(lobby, visitor)
        for place in lobby.seated:
            if place.number == number != lobby.host:
                vacate(lobby, place)
    return lobby


def leave(lobby_id: UUID, visitor: Visitor) -> None:
    with locked(lobby_id) as lobby:
        vacate(lobby, lobby.seat_of(visitor))


def vacate(lobby: Lobby, place: Place) -> None:
    lobby.seated = [other for other in lobby.seated if other != place]
    place.delete()
    if place.number == lobby.host and lobby.seated:
        lobby.host = clockwise([other.number for other in lobby.seated], after=place.number)[0]
    save(lobby)
    if not lobby.seated:
        close(lobby)


def close(lobby: Lobby) -> None:
    lobby.delete()
    if last := lobby.party.last_game():
        with store.locked(last.pk) as last:
            store.touch(last)  # its boards told of this lobby
    else:
        lobby.party.delete()


@contextmanager
def locked(lobby_id: UUID) -> Iterator[Lobby]:
    with transaction.atomic():
        party = _lock(Lobby.objects.values_list("party", flat=True).get(pk=lobby_id))
        lobby = Lobby.objects.get(pk=lobby_id)
        lobby.party = party
        yield lobby


def save(lobby: Lobby) -> None:
    lobby.version, lobby.changed_at = lobby.version + 1, timezone.now()
    lobby.save()
    announce_on_commit(lobby.pk, lobby.version)


def _lock(party_id: int) -> Party:
    return Party.objects.select_for_update(no_key=True).get(pk=party_id)


def _open(party: Party, setup: Setup, dealer: int) -> Lobby:
    columns = {"kind": Kind.FRIENDS, "dealer": dealer, **setup.columns()}
    return Lobby.objects.create(party=party, secret=new_secret(), **columns)


def _sit(lobby: Lobby, player: Player, name: str) -> None:
    """People keep their seat and their tally from the party's earlier games."""
    deals.require_room(player)
    before = player.seats.filter(game__party=lobby.party_id).order_by("-game_date").first()
    last = lobby.party.last_game()
    expected = {seat.number for seat in last.seated if seat.player} if last else set()
    free = set(range(lobby.seat_count)) - {place.number for place in lobby.seated}
    number = min(free, key=lambda n: (not before or n != before.number, n in expected, n))
    losses = _losses_after(before) if before else 0
    place = lobby.places.create(number=number, player=player, name=name, losses=losses)
    if not lobby.seated:
        lobby.host = number
    lobby.seated = sorted([*lobby.seated, place], key=lambda place: place.number)
    save(lobby)


def _losses_after(seat: Seat) -> int:
    return seat.losses + (seat.outcome == Outcome.LOST)


def _require_host(lobby: Lobby, visitor: Visitor) -> None:
    if lobby.seat_of(visitor).number != lobby.host:
        raise Refused(Cause.NOT_HOST)
