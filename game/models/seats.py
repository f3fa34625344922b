from itertools import combinations
from typing import Any

from django.db import models

from .people import MAX_NAME, Player, name_key

FRIENDS = "friends"  # stands for the level in the scores of games with other people
HISTORY_FILTERS = ("level", "transfer", "outcome")

_TAKEN = models.Q(player__isnull=False)


class Outcome(models.TextChoices):
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"

    @property
    def counter(self) -> str:
        """The field of a `Tally` that counts it."""
        return {"won": "wins", "drawn": "draws", "lost": "losses"}[self.value]


class Seat(models.Model):
    game = models.ForeignKey("Game", on_delete=models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    is_bot = models.BooleanField(default=False)
    # Empty for a bot, and for a person whose data was deleted.
    player = models.ForeignKey(
        Player, null=True, on_delete=models.SET_NULL, related_name="seats", db_index=False
    )
    name = models.CharField(max_length=MAX_NAME, blank=True)  # shown to friends
    resigned = models.BooleanField(default=False)
    outcome = models.CharField(max_length=5, choices=Outcome, blank=True)  # once it is settled
    # Set when the outcome goes into a score. The game's level and variant are copied beside it,
    # so that a player's history is read from one index.
    scored_at = models.DateTimeField(null=True)
    level = models.CharField(max_length=12, blank=True)
    transfer = models.BooleanField(default=False)
    hint = models.JSONField(null=True)  # the last one: {"length", "move", "reason"}
    reaction = models.CharField(max_length=12, blank=True)
    reacted_at = models.DateTimeField(null=True)
    share_token = models.CharField(max_length=22, null=True, unique=True)
    # Copies, so that the admin finds somebody's latest games in one index.
    name_key = models.CharField(max_length=450, null=True)
    game_date = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_sitter"),
            models.UniqueConstraint(fields=["game", "player"], name="one_seat_each"),
        ]
        indexes = [
            models.Index(fields=["player", "game_date"], condition=_TAKEN, name="seats_by_player"),
            models.Index(
                fields=["name_key", "game_date"],
                condition=models.Q(name_key__isnull=False),
                name="seats_by_name",
            ),
            # One for each mix of filters, so that a rare kind of game is found without a scan.
            *(
                models.Index(
                    fields=["player", *mix, "scored_at"],
                    condition=_TAKEN,
                    name="_".join(["past", *mix]),
                )
                for size in range(len(HISTORY_FILTERS) + 1)
                for mix in combinations(HISTORY_FILTERS, size)
            ),
        ]

    def __str__(self) -> str:
        return f"seat {self.number}"

    def save(self, **options: Any) -> None:
        if self._state.adding:
            self.name_key, self.game_date = name_key(self.name) or None, self.game.created_at
        super().save(**options)

    @property
    def is_attended(self) -> bool:
        """A person sits here and has not left for good."""
        return self.player_id is not None and not self.resigned


class Review(models.Model):
    """The coach's verdict on one seat's play, or the progress towards it."""

    seat = models.OneToOneField(Seat, primary_key=True, on_delete=models.CASCADE)
    progress = models.PositiveSmallIntegerField(default=0)  # per cent
    touched_at = models.DateTimeField()  # when a worker last showed signs of life
    verdict = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"review of {self.seat}"
