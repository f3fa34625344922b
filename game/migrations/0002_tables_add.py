"""Adds the new shape. PostgreSQL wants adding, filling and dropping in separate transactions."""

import uuid

import django.utils.timezone
from django.db import migrations, models

import game.models.parties


def auto_id():
    return models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


PAST_INDEXES = (
    *("level", "transfer", "outcome", "level_transfer", "level_outcome"),
    *("transfer_outcome", "level_transfer_outcome"),
)


class Migration(migrations.Migration):
    dependencies = [("game", "0001_initial")]

    operations = [
        migrations.CreateModel(
            "Deal",
            [
                ("commitment", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("secret", models.CharField(max_length=64)),
                ("salt", models.CharField(blank=True, max_length=128)),
                ("pledged", models.BooleanField(default=False)),
                ("cards", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            "Party",
            [
                ("id", auto_id()),
                (
                    "invite",
                    models.CharField(
                        default=game.models.parties.new_invite, max_length=16, unique=True
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            "FormerInvite",
            [
                ("invite", models.CharField(max_length=16, primary_key=True, serialize=False)),
                (
                    "party",
                    models.ForeignKey("game.party", models.CASCADE, related_name="former_invites"),
                ),
            ],
        ),
        migrations.CreateModel(
            "Lobby",
            [
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("kind", models.CharField(default="bots", max_length=12)),
                ("version", models.PositiveIntegerField(default=1)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("level", models.CharField(max_length=12)),
                ("seat_count", models.PositiveSmallIntegerField(default=2)),
                ("rules_key", models.CharField(default="36,", max_length=200)),
                ("clock", models.PositiveSmallIntegerField(default=0)),
                ("lead_rule", models.CharField(default="lowest_trump", max_length=12)),
                ("dealer", models.PositiveSmallIntegerField(default=1)),
                ("host", models.PositiveSmallIntegerField(default=0)),
                ("secret", models.CharField(max_length=64)),
                ("party", models.OneToOneField("game.party", models.CASCADE)),
            ],
            options={"abstract": False},
        ),
        migrations.CreateModel(
            "Place",
            [
                ("id", auto_id()),
                ("number", models.PositiveSmallIntegerField()),
                ("name", models.CharField(max_length=24)),
                ("losses", models.PositiveIntegerField(default=0)),
                (
                    "lobby",
                    models.ForeignKey(
                        "game.lobby", models.CASCADE, related_name="places", db_index=False
                    ),
                ),
                ("player", models.ForeignKey("game.player", models.CASCADE, related_name="places")),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.UniqueConstraint(fields=("lobby", "number"), name="one_in_a_place"),
                    models.UniqueConstraint(fields=("lobby", "player"), name="one_place_each"),
                ],
            },
        ),
        migrations.RenameField("game", "deal", "cards"),
        migrations.AddField(
            "game",
            "deal",
            models.ForeignKey(
                "game.deal", models.PROTECT, null=True, related_name="+", db_index=False
            ),
        ),
        migrations.AddField(
            "game",
            "party",
            models.ForeignKey("game.party", models.PROTECT, null=True, related_name="games"),
        ),
        migrations.AddField("game", "kind", models.CharField(default="bots", max_length=12)),
        migrations.AddField("game", "rules_key", models.CharField(default="36,", max_length=200)),
        migrations.AddField("game", "history", models.TextField(default="")),
        migrations.AddField("game", "first_length", models.PositiveIntegerField(default=0)),
        migrations.AddField(
            "game", "lead_rule", models.CharField(default="lowest_trump", max_length=12)
        ),
        migrations.AddField("game", "times", models.TextField(default="")),
        *(migrations.RemoveIndex("seat", f"past_{name}") for name in PAST_INDEXES),
        migrations.AddField("seat", "bot", models.CharField(blank=True, max_length=12)),
        migrations.AddField("seat", "losses", models.PositiveIntegerField(default=0)),
        migrations.AddField("seat", "moved", models.BooleanField(default=False)),
        migrations.AddField("seat", "away", models.BooleanField(default=False)),
        migrations.AddField("seat", "left", models.BooleanField(default=False)),
        migrations.AddField("seat", "category", models.CharField(blank=True, max_length=40)),
        migrations.RemoveConstraint("score", "one_score"),
        migrations.AddField(
            "score", "category", models.CharField(default="", max_length=40), preserve_default=False
        ),
        migrations.RemoveConstraint("day", "one_day"),
        migrations.AddField(
            "day", "category", models.CharField(default="", max_length=40), preserve_default=False
        ),
    ]
