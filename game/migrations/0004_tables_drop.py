"""Drops the old shape."""

from django.db import migrations, models

DROPPED = {
    "game": (
        *("cards", "secret", "salt", "pledged", "rematch_secret", "orders", "moved", "away"),
        *("deck", "transfer", "first_bout_five", "neighbours_only"),
        *("practice", "invite", "tally"),
    ),
    "seat": ("is_bot", "level", "transfer"),
    "score": ("level", "transfer"),
    "day": ("level",),
}
STATUSES = [("playing", "Playing"), ("over", "Over")]


class Migration(migrations.Migration):
    dependencies = [("game", "0003_tables_fill")]

    operations = [
        migrations.DeleteModel("Move"),
        migrations.DeleteModel("Pledge"),
        *(migrations.RemoveField(model, name) for model in DROPPED for name in DROPPED[model]),
        migrations.AlterField(
            "game",
            "deal",
            models.ForeignKey("game.deal", models.PROTECT, related_name="+", db_index=False),
        ),
        migrations.AlterField(
            "game", "status", models.CharField(choices=STATUSES, default="playing", max_length=7)
        ),
        migrations.AlterField("seat", "outcome", models.CharField(blank=True, max_length=5)),
        migrations.AddIndex(
            "seat",
            models.Index(
                condition=models.Q(player__isnull=False),
                fields=["player", "category", "outcome", "scored_at"],
                name="past_by_category",
            ),
        ),
        migrations.AddConstraint(
            "score", models.UniqueConstraint(fields=("player", "category"), name="one_score")
        ),
        migrations.AddConstraint(
            "day", models.UniqueConstraint(fields=("date", "category"), name="one_day")
        ),
    ]
