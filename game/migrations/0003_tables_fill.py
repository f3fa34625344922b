"""Moves the first release's rows into the new shape. Snapshots are rebuilt when they are read."""

from collections import Counter, defaultdict
from hashlib import sha256

from django.db import migrations
from django.db.models import Prefetch
from django.utils.timezone import localdate

BATCH = 500
COUNTERS = {"won": "wins", "drawn": "draws", "lost": "losses"}
SWITCHES = ("transfer", "first_bout_five", "neighbours_only")


def category(level, transfer):
    return f"{level}:{'perevodnoy' if transfer else 'podkidnoy'}"


def rules_key(game):
    return "".join(f"{word}," for word in (game.deck, *(s for s in SWITCHES if getattr(game, s))))


def make_parties(apps, schema_editor):
    """A chain of rematches is one party, which keeps the newest link. Lobbies move out."""
    Game, Party, FormerInvite, Lobby, Place = (
        apps.get_model("game", name) for name in ("Game", "Party", "FormerInvite", "Lobby", "Place")
    )
    friends = Game.objects.exclude(invite=None)
    links = {pk: row for pk, *row in friends.values_list("pk", "invite", "rematch")}
    for first in links.keys() - {rematch for _, rematch in links.values()}:
        chain = [first]
        while links[chain[-1]][1] in links:
            chain.append(links[chain[-1]][1])
        party = Party.objects.create(invite=links[chain[-1]][0])
        FormerInvite.objects.bulk_create(FormerInvite(links[pk][0], party.pk) for pk in chain[:-1])
        Game.objects.filter(pk__in=chain).update(party=party, rematch=None, lead_rule="after_fool")
    same = (
        "id",
        "version",
        "changed_at",
        "level",
        "seat_count",
        "clock",
        "dealer",
        "host",
        "secret",
        "party_id",
        "lead_rule",
    )
    for game in Game.objects.filter(status="lobby"):
        kept = {name: getattr(game, name) for name in same}
        lobby = Lobby.objects.create(kind="friends", rules_key=rules_key(game), **kept)
        for seat in game.seats.exclude(player=None):
            person = {
                "player_id": seat.player_id,
                "name": seat.name,
                "losses": game.tally[seat.number],
            }
            Place.objects.create(lobby=lobby, number=seat.number, **person)
    Game.objects.filter(status="lobby").delete()


def fill_games(apps, schema_editor):
    Game, Deal, Day, Move = (apps.get_model("game", n) for n in ("Game", "Deal", "Day", "Move"))
    days = defaultdict(Counter)
    # A practice game shares the deal of its source, which so must come first.
    ids = list(Game.objects.order_by("practice", "pk").values_list("pk", flat=True))
    for at in range(0, len(ids), BATCH):
        games = Game.objects.filter(pk__in=ids[at : at + BATCH]).order_by("practice")
        games = list(games.defer("snapshot").prefetch_related(Prefetch("seats", to_attr="seated")))
        moves = defaultdict(list)
        played = Move.objects.filter(game__in=games).order_by("game", "number")
        for game_id, *move in played.values_list("game", "seat", "text", "played_at"):
            moves[game_id].append(move)
        Deal.objects.bulk_create((deal_of(Deal, game) for game in games), ignore_conflicts=True)
        for game in games:
            fill_game(game, moves[game.pk])
            for seat in game.seated:
                fill_seat(seat, game)
                if seat.scored_at:
                    days[localdate(seat.scored_at), seat.category][COUNTERS[seat.outcome]] += 1
            if game.finished_at and not game.practice:
                level = (
                    "friends" if sum(not seat.is_bot for seat in game.seated) > 1 else game.level
                )
                days[localdate(game.finished_at), category(level, game.transfer)]["games"] += 1
    Day.objects.all().delete()
    Day.objects.bulk_create(
        Day(date=d, category=key, **counts) for (d, key), counts in days.items()
    )


def deal_of(Deal, game):
    game.deal_id = sha256(game.secret.encode()).hexdigest()
    return Deal(game.deal_id, game.secret, game.salt, game.pledged, game.cards)


def fill_game(game, moves):
    game.kind = "practice" if game.practice else "friends" if game.invite else "bots"
    game.rules_key, game.snapshot = rules_key(game), None
    game.history = "\n".join(f"{seat} {text}" for seat, text, _ in moves)
    game.times = "".join(
        f"{round((t - game.created_at).total_seconds() * 1000)} " for *_, t in moves
    )
    if game.practice:  # the moves that it began with were stored along with it
        game.first_length = sum((t - game.created_at).total_seconds() < 0.3 for *_, t in moves)
    if game.status == "playing":
        game.fool = next((seat.number for seat in game.seated if seat.resigned), None)
    filled = ["kind", "rules_key", "snapshot", "history", "times", "deal", "first_length", "fool"]
    game.save(update_fields=filled)


def fill_seat(seat, game):
    seat.bot = game.level if seat.is_bot else ""
    seat.losses = max(
        0, game.tally[seat.number] - (game.status == "over" and seat.outcome == "lost")
    )
    seat.moved, seat.away = seat.number in game.moved, seat.number in game.away
    seat.left = seat.resigned or not (seat.is_bot or seat.player_id)
    seat.category = category(seat.level, seat.transfer) if seat.scored_at else ""
    seat.hint = seat.hint and [seat.hint[key] for key in ("length", "move", "reason")]
    seat.save(update_fields=["bot", "losses", "moved", "away", "left", "category", "hint"])


def fill_scores(apps, schema_editor):
    scores = apps.get_model("game", "Score").objects
    for level, transfer in set(scores.values_list("level", "transfer").distinct()):
        scores.filter(level=level, transfer=transfer).update(category=category(level, transfer))


class Migration(migrations.Migration):
    dependencies = [("game", "0002_tables_add")]

    # Going back is only for an empty database, on the way to restoring an older backup.
    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (make_parties, fill_games, fill_scores)
    ]
