import stat

import pytest

from tests.server import Caller, Server
from tests.tables import Page

KEY = {"SECRET_KEY": "sessions are signed with this"}
PASSWORD = "a long road to Poltava"


def move_once(caller, path):
    page = Page(caller.request(path).text)
    return Page(
        caller.request(f"{path}move/", {"move": page.moves[0], "version": page.version}).text
    )


@pytest.fixture(scope="module")
def backed_up(tmp_path_factory):
    """A backup taken while the server runs: a guest in a live game, an account with a loss."""
    folder = tmp_path_factory.mktemp("source")
    file = folder / "durak.jsonl.gz"
    with Server(folder, **KEY) as source:
        guest, member = Caller(source.url), Caller(source.url)
        member.request(
            "/accounts/signup/", {"username": "Оля", "password1": PASSWORD, "password2": PASSWORD}
        )
        live, over = guest.new_game(), member.new_game()
        move_once(guest, live)
        move_once(member, over)
        member.request(f"{over}resign/", {})
        seen = Page(guest.request(live).text), member.request(f"{over}record.json").text
        assert source.run("backup", file).returncode == 0
        assert "Cannot create" in source.run("backup", file).stderr
        assert "in use" in source.run("restore", file).stderr
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    return file, guest, live, over, seen


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_restored_site_carries_on(backed_up, database, request, tmp_path):
    file, guest, live, over, (board, record) = backed_up
    url = (
        request.getfixturevalue("postgres").new_database("restored")
        if database == "postgres"
        else ""
    )
    target = Server(tmp_path, DATABASE_URL=url, **KEY)
    assert target.run("restore", file).returncode == 0
    with target:
        guest.address, member = target.url, Caller(target.url)
        member.request("/accounts/login/", {"username": "оля", "password": PASSWORD})
        assert member.request(f"{over}record.json").text == record
        assert Page(member.request("/stats/").text).score == (0, 0, 1)
        assert Page(guest.request(live).text).cards("hand") == board.cards("hand")
        assert move_once(guest, live).version > board.version
        assert Caller(target.url).new_game().startswith("/games/")  # new rows get new keys
        assert target.run("backup", tmp_path / "again.jsonl.gz").returncode == 0


def test_half_a_backup_loads_nothing(backed_up, tmp_path):
    half = tmp_path / "half.jsonl.gz"
    half.write_bytes(backed_up[0].read_bytes()[:-300])
    target = Server(tmp_path)
    assert "not a whole backup" in target.run("restore", half).stderr
    assert target.run("restore", backed_up[0]).returncode == 0
