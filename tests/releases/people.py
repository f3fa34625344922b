"""People who use a running site of any release over HTTP."""

from http.cookiejar import Cookie
from urllib.parse import urlsplit

from tests.releases.pages import HTMX, Page
from tests.server import Caller


class Person(Caller):
    def __init__(self, address, cookies=()):
        super().__init__(address)
        for name, value in dict(cookies).items():
            place = ("127.0.0.1", False, False, "/", True)
            self.cookies.set_cookie(
                Cookie(0, name, value, None, False, *place, False, None, True, None, None, {})
            )

    def fetch(self, path, form=None, **headers):
        response = self.request(path, form, **headers)
        assert response.status == 200, f"{path} answered {response.status}"
        return response

    def page(self, path):
        return Page(self.fetch(path).text)

    def go(self, path, form=None):
        """The path that the request leads to."""
        return urlsplit(self.fetch(path, form).url).path

    def board(self, game):
        return Page(self.fetch(game, **HTMX).text)

    def move(self, game, move, version):
        self.fetch(f"{game}move/", {"move": move, "version": version}, **HTMX)

    def start(self, lobby):
        """Presses the host's button, and returns the game's path."""
        self.fetch(self.page(lobby)["action"]["formaction"], {})
        return self.go(lobby)


def play(game, *people, moves=None):
    """Plays first legal moves to the end, or until each person has made so many."""
    made = dict.fromkeys(people, 0)
    for _ in range(2000):
        boards = []
        for person in people:
            boards.append(board := person.board(game))
            if board.moves:
                person.move(game, board.moves[0], board.version)
                made[person] += 1
        if moves and min(made.values()) >= moves:
            return
        # A person who is out knows their result early; the commitment goes only at the end.
        if not any("data-commitment" in board["board"] for board in boards):
            assert not moves, f"{game} ended too soon"
            return
    raise AssertionError(f"{game} did not end")
