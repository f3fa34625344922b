from uuid import uuid4

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from game.models import Game, Player
from tests.tables import seated

pytestmark = pytest.mark.django_db


def fields(row):
    return row and {field.attname: getattr(row, field.attname) for field in row._meta.fields}


def test_the_written_queries_load_what_the_orm_does():
    game, _ = seated(people=2, seats=3, transfer=True)
    Player.objects.update(settings={"fast": True}, wins=1, draws=2, losses=3)
    loaded = Game.load(game.pk)
    assert repr(fields(loaded)) == repr(fields(Game.objects.get(pk=game.pk)))
    assert repr([(fields(seat), fields(seat.player)) for seat in loaded.seated]) == repr(
        [(fields(seat), fields(seat.player)) for seat in game.seats.all()]
    )
    assert [seat.player is None for seat in loaded.seated] == [False, False, True]


def test_a_missing_game_does_not_exist():
    with pytest.raises(Game.DoesNotExist):
        Game.load(uuid4())


def test_a_lock_is_taken_only_when_asked_for():
    game, _ = seated()
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        Game.load(game.pk)
        Game.load(game.pk, lock=True)
    locks = ["FOR UPDATE" in query["sql"] for query in queries]
    assert locks == [False, connection.features.has_select_for_update]
