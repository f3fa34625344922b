import secrets
import uuid
from collections.abc import Iterator
from typing import cast

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from game import engine
from game.engine.moves import parse_seat_move
from game.engine.record import Json, read_start, write_start
from game.engine.slots import dealt_order, order_after
from game.engine.snapshot import freeze, thaw

from .people import Player, Visitor
from .prepared import Prepared
from .seats import FRIENDS, Seat

STAND_IN = "experienced"  # plays for a person who resigned or let the clock run out


def new_secret() -> str:
    return secrets.token_hex(32)


class NotSeated(Exception):
    """The visitor has no seat in this game."""


class Status(models.TextChoices):
    LOBBY = "lobby"
    PLAYING = "playing"
    OVER = "over"


class Game(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    status = models.CharField(max_length=7, choices=Status, default=Status.LOBBY)
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    level = models.CharField(max_length=12)  # of the bots
    seat_count = models.PositiveSmallIntegerField(default=2)
    deck = models.PositiveSmallIntegerField(default=36)
    transfer = models.BooleanField(default=False)
    first_bout_five = models.BooleanField(default=False)
    neighbours_only = models.BooleanField(default=False)
    practice = models.BooleanField(default=False)  # played on from a review, outside the score
    hinted = models.BooleanField(default=False)

    invite = models.CharField(max_length=16, null=True, unique=True)  # only friends' tables
    host = models.PositiveSmallIntegerField(default=0)
    clock = models.PositiveSmallIntegerField(default=0)  # seconds a move
    tally = models.JSONField(default=list)  # by seat: losses at this table, over its rematches
    rematch = models.OneToOneField("self", null=True, on_delete=models.SET_NULL, related_name="+")

    secret = models.CharField(max_length=64, default=new_secret)
    salt = models.CharField(max_length=128, blank=True)
    pledged = models.BooleanField(default=False)  # the commitment was shown before the salt came
    rematch_secret = models.CharField(max_length=64, default=new_secret)
    dealer = models.PositiveSmallIntegerField(default=1)
    deal = models.JSONField(null=True)  # a record without moves

    # The deal and the moves are the truth. These follow from them.
    snapshot = models.JSONField(null=True)
    orders = models.JSONField(default=list)  # by seat, space-separated: see engine.slots
    length = models.PositiveIntegerField(default=0)
    fool = models.PositiveSmallIntegerField(null=True)

    version = models.PositiveIntegerField(default=1)
    bout_version = models.PositiveIntegerField(default=0)  # when this bout began
    defence_version = models.PositiveIntegerField(default=0)  # when a defender last moved
    due_at = models.DateTimeField(null=True)  # when the server moves, unless someone else does
    hurried = models.BooleanField(default=False)  # skipping to the result
    moved = models.JSONField(default=list)  # seats whose person has made a move
    away = models.JSONField(default=list)  # seats whose clock ran out

    class Meta:
        indexes = [
            models.Index(fields=["created_at"], name="games_by_date"),
            models.Index(fields=["status", "created_at"], name="games_by_status"),
            models.Index(fields=["level", "created_at"], name="games_by_level"),
        ]

    def __str__(self) -> str:
        return f"Game {self.id.hex[:8]}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.id])

    @staticmethod
    def load(game_id: uuid.UUID, *, lock: bool = False) -> "Game":
        """As `objects.get`, but quick enough for every move."""
        for [game] in (_LOCKED_GAME if lock else _GAME).rows(game_id):
            return cast(Game, game)
        raise Game.DoesNotExist

    @property
    def rules(self) -> engine.Rules:
        return engine.Rules(self.deck, self.transfer, self.first_bout_five, self.neighbours_only)

    @property
    def commitment(self) -> str:
        return engine.commitment_to(self.secret)

    @property
    def is_over(self) -> bool:
        return self.status == Status.OVER

    @cached_property
    def state(self) -> engine.State:
        return thaw(self.rules, self.snapshot or {})

    @cached_property
    def sitters(self) -> list[Seat]:
        sitters = []
        for seat, player in _SITTERS.rows(self.pk):
            seat.game, seat.player = self, player
            sitters.append(seat)
        return sitters

    @property
    def people(self) -> list[Seat]:
        """The seats whose person has not left for good."""
        return [seat for seat in self.sitters if seat.is_attended]

    @property
    def opposition(self) -> str:
        """What a score files this game under."""
        return FRIENDS if sum(not seat.is_bot for seat in self.sitters) > 1 else self.level

    @property
    def has_clock(self) -> bool:
        return bool(self.clock) and self.status == Status.PLAYING and len(self.people) > 1

    def seat_of(self, visitor: Visitor) -> Seat:
        for seat in self.sitters:
            if visitor.owns(seat.player):
                return seat
        raise NotSeated

    def bot_at(self, number: int) -> str | None:
        """The level that plays this seat now, if no person does."""
        seat = self.sitters[number]
        if seat.is_bot:
            return self.level
        return STAND_IN if number in self.away or not seat.is_attended else None

    def set_up(self, state: engine.State) -> None:
        self._keep(state)
        self.orders = [" ".join(dealt_order(state))] * state.seats

    def advance(self, seat: int, move: engine.Move) -> None:
        """Plays a move in memory. Raises `IllegalMove`."""
        before = self.state
        self._keep(engine.play(before, seat, move))
        self.orders = [
            " ".join(order_after(order.split(), viewer, before, seat, move.card))
            for viewer, order in enumerate(self.orders)
        ]

    def _keep(self, state: engine.State) -> None:
        self.state, self.snapshot, self.length = state, freeze(state), len(state.history)

    def start(self) -> engine.State:
        return read_start(self.deal or {})

    def history(self) -> Iterator[tuple[int, engine.Move]]:
        return map(parse_seat_move, self.state.history)

    def record(self) -> Json:
        """The public record. It shows every card, so a live game has none."""
        if not self.is_over or not self.finished_at:
            raise ValueError("only a finished game has a record")
        return {
            **write_start(self.start()),
            "moves": list(self.state.history),
            "dealer": self.dealer,
            "proof": engine.Proof(self.commitment, self.secret, self.salt)._asdict(),
            "players": [
                {"bot": self.level} if s.is_bot else {"name": s.name} for s in self.sitters
            ],
            "resigned": [seat.number for seat in self.sitters if seat.resigned],
            "started": self.created_at.isoformat(timespec="seconds"),
            "finished": self.finished_at.isoformat(timespec="seconds"),
        }


_GAME = Prepared(lambda pk: Game.objects.filter(pk=pk), Game)
_LOCKED_GAME = Prepared(lambda pk: Game.objects.select_for_update().filter(pk=pk), Game)
_SITTERS = Prepared(lambda pk: Seat.objects.select_related("player").filter(game=pk), Seat, Player)


class Move(models.Model):
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()  # from 0
    seat = models.PositiveSmallIntegerField()
    text = models.CharField(max_length=16)
    played_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_move")]

    def __str__(self) -> str:
        return f"{self.seat} {self.text}"


class Pledge(models.Model):
    """A secret whose commitment a new-game form has shown. Starting the game uses it up."""

    commitment = models.CharField(primary_key=True, max_length=64)
    secret = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.commitment
