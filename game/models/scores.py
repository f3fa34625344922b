"""Stored counts, so that no page has to count games. All can be rebuilt from the seats."""

from django.db import models


class Tally(models.Model):
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses


class Score(Tally):
    """One player against one level (or friends) in one variant."""

    player = models.ForeignKey("Player", on_delete=models.CASCADE, related_name="scores")
    level = models.CharField(max_length=12)
    transfer = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "level", "transfer"], name="one_score")
        ]

    def __str__(self) -> str:
        return f"{self.level}: {self.wins}-{self.draws}-{self.losses}"


class Day(Tally):
    """How all people fared against one level (or friends) on one day."""

    date = models.DateField()
    level = models.CharField(max_length=12)
    games = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["date", "level"], name="one_day")]

    def __str__(self) -> str:
        return f"{self.date} {self.level}"
