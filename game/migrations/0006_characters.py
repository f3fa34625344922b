"""Bots with characters, and a score against each."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0005_people_leave"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="character",
            field=models.CharField(blank=True, max_length=12),
        ),
        migrations.AddField(
            model_name="seat",
            name="enough_at",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="seat",
            name="rivals",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.CreateModel(
            name="Rivalry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("wins", models.PositiveIntegerField(default=0)),
                ("draws", models.PositiveIntegerField(default=0)),
                ("losses", models.PositiveIntegerField(default=0)),
                ("character", models.CharField(max_length=12)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rivalries",
                        to="game.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "character"), name="one_rivalry")
                ],
            },
        ),
    ]
