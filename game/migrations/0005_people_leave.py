"""Rematch offers, a host who has gone, and seats that change hands."""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0004_tables_drop"),
    ]

    operations = [
        migrations.AddField(
            model_name="lobby",
            name="host_gone",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="first_form",
            field=models.CharField(editable=False, max_length=64, null=True, unique=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="declined",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("decider", models.PositiveSmallIntegerField()),
                ("code", models.PositiveSmallIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="game.player",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="claim",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="game.claim",
            ),
        ),
        migrations.AddField(
            model_name="lobby",
            name="claim",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="game.claim",
            ),
        ),
        migrations.CreateModel(
            name="Departure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("scene", models.UUIDField(db_index=True)),
                (
                    "why",
                    models.CharField(
                        choices=[("left", "Left"), ("removed", "Removed"), ("moved", "Moved")],
                        max_length=7,
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "party",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="game.party",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="departures",
                        to="game.player",
                    ),
                ),
            ],
        ),
    ]
