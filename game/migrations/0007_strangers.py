"""Pools, ratings, blocks and reports. Games from before stay private."""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0006_characters"),
    ]

    operations = [
        migrations.CreateModel(
            name="Block",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=24)),
            ],
        ),
        migrations.CreateModel(
            name="RatedGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "ladder",
                    models.CharField(
                        choices=[("duel", "Duel"), ("table", "Table"), ("teams", "Teams")],
                        max_length=5,
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("company", models.JSONField()),
                ("void", models.BooleanField(default=False)),
                ("before", models.IntegerField()),
                ("after", models.IntegerField()),
                ("provisional", models.BooleanField()),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "ladder",
                    models.CharField(
                        choices=[("duel", "Duel"), ("table", "Table"), ("teams", "Teams")],
                        max_length=5,
                    ),
                ),
                ("mu", models.FloatField(default=1500.0)),
                ("sigma", models.FloatField(default=230.0)),
                ("games", models.PositiveIntegerField(default=0)),
                ("played_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=24)),
                (
                    "about",
                    models.CharField(choices=[("name", "Name"), ("game", "Game")], max_length=4),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Strike",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Ticket",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="game.player",
                    ),
                ),
                ("pool", models.CharField(max_length=16)),
                ("name", models.CharField(max_length=24)),
                ("points", models.IntegerField()),
                ("since", models.DateTimeField()),
                ("seen_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.AddField(
            model_name="player",
            name="hidden",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="arrived",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="public",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="departure",
            name="why",
            field=models.CharField(
                choices=[
                    ("left", "Left"),
                    ("removed", "Removed"),
                    ("off", "Called Off"),
                    ("moved", "Moved"),
                ],
                max_length=7,
            ),
        ),
        migrations.AddIndex(
            model_name="lobby",
            index=models.Index(fields=["kind", "changed_at"], name="lobbies_by_kind"),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("public", True)),
                fields=["player", "game_date"],
                name="public_seats",
            ),
        ),
        migrations.AddField(
            model_name="block",
            name="other",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="blocked_by",
                to="game.player",
            ),
        ),
        migrations.AddField(
            model_name="block",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="blocks",
                to="game.player",
            ),
        ),
        migrations.AddField(
            model_name="ratedgame",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rated",
                to="game.game",
            ),
        ),
        migrations.AddField(
            model_name="ratedgame",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rated_games",
                to="game.player",
            ),
        ),
        migrations.AddField(
            model_name="rating",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="ratings",
                to="game.player",
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="game",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="game.game",
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reported",
                to="game.player",
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="reporter",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reports",
                to="game.player",
            ),
        ),
        migrations.AddField(
            model_name="strike",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="strikes",
                to="game.player",
            ),
        ),
        migrations.AddField(
            model_name="ticket",
            name="game",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="game.game",
            ),
        ),
        migrations.AddConstraint(
            model_name="block",
            constraint=models.UniqueConstraint(fields=("player", "other"), name="one_block"),
        ),
        migrations.AddIndex(
            model_name="ratedgame",
            index=models.Index(fields=["player", "ladder", "id"], name="rating_history"),
        ),
        migrations.AddConstraint(
            model_name="ratedgame",
            constraint=models.UniqueConstraint(fields=("game", "player"), name="rated_once"),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(fields=["ladder", "-mu"], name="leaders"),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(fields=("player", "ladder"), name="one_rating"),
        ),
        migrations.AddIndex(
            model_name="report",
            index=models.Index(
                condition=models.Q(("closed", False)), fields=["id"], name="open_reports"
            ),
        ),
        migrations.AddIndex(
            model_name="ticket",
            index=models.Index(fields=["seen_at"], name="tickets_by_sight"),
        ),
    ]
