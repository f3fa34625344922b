"""Making an account, moving a guest into it, and deleting it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from game.models import Game, Player, Review, Seat, Status, User, Visitor

from . import players, scores, seating
from .changes import changing

ERASED_AT_ONCE = 100  # games; SQLite has one writer, and the others must get their turn


@transaction.atomic
def register(user: User) -> None:
    """Raises `IntegrityError` if somebody has just taken the name."""
    user.save()


def set_email(user: User, email: str) -> None:
    User.objects.filter(pk=user.pk).update(email=email)


def adopt_guest(user: User, guest_id: int | None) -> None:
    """Gives the account all that the guest has. The guest is then gone, so it happens once."""
    if not guest_id or not Visitor(guest_id=guest_id).player():
        return
    account_id = players.enrol(Visitor(user_id=user.pk)).pk
    seats = Seat.objects.filter(player=guest_id)
    # Nobody has two seats in one game: there the account keeps its own, and its own result.
    doubles = seats.filter(Exists(Seat.objects.filter(game=OuterRef("game"), player=account_id)))
    with _at_rest(guest_id, account_id, giving_up=doubles) as locked:
        if len(locked) < 2:
            return
        guest, account = locked[guest_id], locked[account_id]
        _make_anonymous(doubles)
        seats.update(player=account)
        players.remember(
            account,
            name=account.name or guest.name,
            settings=guest.settings | account.settings,
            last_setup=account.last_setup or guest.last_setup,
        )
        guest.delete()
        scores.rebuild_players([account_id])


def delete_account(user: User) -> None:
    if player := Visitor(user_id=user.pk).player():
        delete_player(player)
    user.delete()


def delete_player(player: Player) -> None:
    """Games with other people stay, with this seat anonymous. The rest go."""
    seats = Seat.objects.filter(player=player.pk)
    others = Seat.objects.filter(game=OuterRef("game"), player__isnull=False).exclude(player=player)
    alone = seats.filter(~Exists(others)).order_by("game_date").values_list("game", flat=True)
    finished = list(alone.filter(game__status=Status.OVER))
    for start in range(0, len(finished), ERASED_AT_ONCE):
        scores.erase_games(finished[start : start + ERASED_AT_ONCE])
    with _at_rest(player.pk, giving_up=seats):
        scores.erase_games(list(alone))
        _make_anonymous(seats)
        Player.objects.filter(pk=player.pk).delete()


@contextmanager
def _at_rest(
    leaver_id: int, *other_ids: int, giving_up: QuerySet[Seat]
) -> Iterator[dict[int, Player]]:
    """A transaction in which no game of the leaver's can change or begin. Yields the players.

    It locks as a finishing game does: games, and then players in order.
    """
    seats, unsettled = Seat.objects.filter(player=leaver_id), giving_up.filter(outcome="")
    while True:
        # Giving up scores other people too, so each game has a transaction of its own.
        for game_id in _live_games(unsettled):
            with suppress(Game.DoesNotExist), changing(game_id) as game:
                for seat in game.sitters:
                    if seat.player_id == leaver_id:
                        seating.give_up(game, seat)
        with transaction.atomic(), ExitStack() as changes:
            held = _live_games(seats)
            for game_id in held:
                with suppress(Game.DoesNotExist):
                    changes.enter_context(changing(game_id))
            locked: dict[int, Player] = {}
            for pk in sorted([leaver_id, *other_ids]):
                # Only the full lock keeps a new seat from pointing at the leaver.
                rows = Player.objects.select_for_update(no_key=pk != leaver_id).filter(pk=pk)
                locked |= {player.pk: player for player in rows}
            if set(_live_games(seats)) <= set(held) and not _live_games(unsettled):
                yield locked
                return


def _live_games(seats: QuerySet[Seat]) -> list[UUID]:
    return sorted(seats.exclude(game__status=Status.OVER).values_list("game", flat=True))


def _make_anonymous(seats: QuerySet[Seat]) -> None:
    Review.objects.filter(seat__in=seats).delete()
    seats.update(player=None, name="", name_key=None, share_token=None, hint=None, reaction="")
