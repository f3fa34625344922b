"""A move on the game that a room has kept is one write, and is never wrong for being that."""

from functools import partial

import pytest

from game.accounts import owning
from game.engine import Move, Reason
from game.models import NotSeated, User, Visitor
from game.play import store
from game.table import Refused, commands
from tests.tables import arrange, fresh, guest, new_game, seated

pytestmark = pytest.mark.django_db


def keep(game):
    game = fresh(game)
    assert game.table  # read now, as a room has
    return game


def act(kept, visitor, move, version=None):
    command = partial(commands.Play, move=Move.parse(move), version=version or kept.version)
    return store.act(kept.pk, visitor, command, kept)


@pytest.fixture
def begun():
    """A kept game in which the person has moved once, and the person."""
    game, [person] = seated()
    game = arrange(game, "7C 7D 7S KS", "8C 9C AS QD")
    return keep(act(game, person, "attack 7C")), person


def test_a_move_is_one_write_and_leaves_the_kept_game_as_it_was(begun, django_assert_num_queries):
    kept, person = begun
    with django_assert_num_queries(1):
        game = act(kept, person, "attack 7D")
    stored = fresh(kept)
    assert stored.state.history == ("0 attack 7C", "0 attack 7D")
    assert (stored.table, stored.times) == (game.table, game.times)
    assert (kept.length, kept.state.history) == (1, ("0 attack 7C",))


def test_a_move_sent_twice_is_played_once(begun):
    kept, person = begun
    act(kept, person, "attack 7D")
    with pytest.raises(Refused) as refusal:
        act(kept, person, "attack 7D")
    assert (refusal.value.reason, fresh(kept).length) == (Reason.NOT_IN_HAND, 2)


def test_a_game_that_has_gone_on_elsewhere_loses_no_move(begun):
    kept, person = begun
    act(fresh(kept), person, "attack 7D")
    act(kept, person, "attack 7S")
    assert fresh(kept).state.history == ("0 attack 7C", "0 attack 7D", "0 attack 7S")


def test_a_move_that_only_the_newer_game_allows_is_played():
    game, [person] = seated()
    kept = keep(arrange(game, "7C 8D KS", "8C AS QD", moves=["0 attack 7C"]))
    with store.locked(kept.pk) as game:
        store.run(game, commands.Play(1, Move.parse("defend 7C 8C"), game.version))
    assert act(kept, person, "attack 8D", game.version).length == 3


def test_a_seat_answers_to_its_owner_of_today(begun):
    kept, person = begun
    user = User.objects.create(username="Оля")
    owning.adopt_guest(user, person.guest_id)
    for stranger in (person, guest()[1]):
        with pytest.raises(NotSeated):
            act(kept, stranger, "attack 7D")
    assert act(kept, Visitor(user_id=user.pk), "attack 7D").length == 2


def test_a_game_kept_too_long_is_read_again(begun):
    kept, person = begun
    person.player().remember(wins=7)
    kept.read_at -= store.KEPT_FOR + 1
    assert act(kept, person, "attack 7D").seated[0].player.wins == 7


@pytest.mark.parametrize(("setting", "new_versions"), [("fast", 1), ("by_rank", 1), ("sound", 0)])
def test_a_setting_that_a_table_uses_gives_it_a_new_version_once(client, setting, new_versions):
    game = new_game(client)
    switch = "off" if getattr(game.seated[0].player.preferences, setting) else "on"
    for _ in range(2):
        assert client.post("/settings/", {setting: switch}).status_code == 204
    assert fresh(game).version == game.version + new_versions
