"""Made-up games in bulk, for measuring: a few are really played, and then copied."""

import random
import secrets
from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib.auth.hashers import make_password
from django.db import connection, models, transaction
from django.utils import timezone

from game import bots, engine
from game.models import Game, Move, Player, Seat, User, Visitor, name_key

from . import deals, lobby, moves, scores, seating
from .changes import changing

SALT = "seeded"  # marks the games as made up
REGULAR = "seed-regular"  # the account that has a tenth of them
POOL, BATCH = 60, 2000
GAMES_A_PLAYER = 20
SPAN = timedelta(days=365)


def has_real_games() -> bool:
    return Game.objects.exclude(salt=SALT).exists()


def seed(count: int, pool_size: int = POOL) -> None:
    """Adds `count` games, spread over the past year."""
    rng = random.Random(count)
    regular = Player.objects.get_or_create(user=_account(REGULAR))[0]
    crowd = _crowd(max(2, count // GAMES_A_PLAYER))
    pool = [_play(number, crowd, rng) for number in range(pool_size)]
    scored = [game for game in pool if game.is_over and not game.practice]
    for start in range(0, count, BATCH):
        numbers = range(start, min(start + BATCH, count))
        copies = [
            (rng.choice(pool), rng.sample(crowd, 2))
            if number % 10
            else (rng.choice(scored), [regular, rng.choice(crowd)])
            for number in numbers
        ]
        _copy(copies, rng)
    Game.objects.filter(pk__in=[game.pk for game in pool]).delete()
    scores.rebuild_all()


def _account(name: str) -> User:
    return User.objects.get_or_create(username=name, defaults={"password": make_password(None)})[0]


def _crowd(size: int) -> list[Player]:
    """Half are accounts that nobody can sign in to, and half are guests."""
    names = [f"seed-{secrets.token_hex(6)}" for _ in range(size // 2)]
    users = User.objects.bulk_create(
        User(username=name, username_key=name, password=make_password(None)) for name in names
    )
    owners = [*users, *[None] * (size - len(users))]
    return Player.objects.bulk_create(Player(user=user) for user in owners)


def _play(number: int, crowd: list[Player], rng: random.Random) -> Game:
    """The first few numbers are the rare kinds of game."""
    kind = dict(enumerate(["plain", "lobby", "live", "practice", "resigned"])).get(number, "plain")
    seats = rng.choice([2] * 12 + [3, 4, 5, 6])
    setup = deals.Setup(rng.choice(bots.LEVELS), seats, engine.Rules(transfer=rng.random() < 0.4))
    host, friend = rng.sample(crowd, 2)
    visitor = Visitor(host.user_id, host.pk)
    if kind == "lobby" or number % 7 == 5:
        game = deals.open_table(host, "Оля", setup, clock=45)
        if kind != "lobby":
            lobby.join(game.pk, friend, "Taras")
            lobby.start(game.pk, visitor, deals.Seed(SALT))
    else:
        game = deals.against_bots(host, setup, deals.Seed(SALT))
    with changing(game.pk) as game:
        game.salt, game.practice, game.hinted = SALT, kind == "practice", number % 7 == 6
        if kind != "lobby":
            game.moved = [seat.number for seat in game.people]
            moves.append(game, _bot_moves(game, rng, 10 if kind in ("live", "resigned") else None))
    if kind == "resigned":
        seating.resign(game.pk, visitor)
    return Game.load(game.pk)


def _bot_moves(
    game: Game, rng: random.Random, most: int | None
) -> Iterator[tuple[int, engine.Move]]:
    """Experienced plays for the people, and for Master, which is slow to start."""
    while (seat := game.state.to_act) is not None and game.length != most:
        level = (game.bot_at(seat) or "master").replace("master", "experienced")
        yield seat, bots.choose(level, engine.view_of(game.state, seat), rng)[0]


@transaction.atomic
def _copy(copies: list[tuple[Game, list[Player]]], rng: random.Random) -> None:
    games, histories, seats, now = [], [], [], timezone.now()
    for source, people in copies:
        pk, ended = UUID(bytes=secrets.token_bytes(16), version=4), now - SPAN * rng.random()
        began, invite = ended - timedelta(minutes=5), source.invite and secrets.token_urlsafe(12)
        games.append((pk, began, ended, source.finished_at and ended, invite, source.pk))
        histories.append((pk, ended, source.pk))
        for seat in source.sitters:
            same = ("number", "is_bot", "name", "resigned", "outcome", "level", "transfer")
            copy = Seat(game_id=pk, **{field: getattr(seat, field) for field in same})
            if not seat.is_bot:
                copy.player_id, copy.game_date = people[seat.number].pk, began
                copy.name_key, copy.scored_at = (
                    name_key(seat.name) or None,
                    seat.scored_at and ended,
                )
            seats.append(copy)
    _copy_rows(Game, ["id", "created_at", "changed_at", "finished_at", "invite"], "id", games)
    _copy_rows(Move, ["game_id", "played_at"], "game_id", histories)
    Seat.objects.bulk_create(seats)


def _copy_rows(
    model: type[models.Model], changed: list[str], source: str, rows: Sequence[Sequence[Any]]
) -> None:
    """Each row has the changed columns' values, then the source's. The ORM is too slow for this."""
    fields = {f.attname: f for f in model._meta.fields if not isinstance(f, models.AutoField)}
    kept = ", ".join(connection.ops.quote_name(name) for name in fields if name not in changed)
    table = model._meta.db_table
    sql = (
        f"INSERT INTO {table} ({', '.join(changed)}, {kept}) "
        f"SELECT {'%s, ' * len(changed)}{kept} FROM {table} WHERE {source} = %s"
    )
    given = [fields[name] for name in (*changed, source)]
    values = [
        [
            field.get_db_prep_value(value, connection)
            for field, value in zip(given, row, strict=True)
        ]
        for row in rows
    ]
    with connection.cursor() as cursor:
        cursor.executemany(sql, values)
