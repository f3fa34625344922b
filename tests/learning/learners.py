"""A visitor at a lesson or a puzzle, who goes by the page's hooks."""

from game.learning.library import shipped
from tests.tables import HTMX, Page


class Learner:
    def __init__(self, client, path):
        self.client = client
        self.page = Page(client.get(path))
        self.url = self.page["play"]["data-poll"]

    def look(self):
        self.page = Page(self.client.get(self.url, headers=HTMX))
        return self.page

    def post(self, route, **form):
        form = {"version": self.page.version} | form
        response = self.client.post(f"{self.url}{route}/", form, headers=HTMX)
        self.page = Page(response)
        return response.status_code

    def play(self, *moves):
        for move in moves:
            assert self.post("move", move=move) == 200, move
        return self.page

    @property
    def note(self):
        return self.page.html.split('id="note"')[1].split("</p>")[0]

    @property
    def streak(self):
        return int(self.page["streak"]["data-streak"])

    @property
    def puzzle(self):
        return shipped()[self.url.split("/")[2]]

    def solve(self):
        """A puzzle of two cards each, in which any move after the lead wins."""
        self.play(*self.puzzle.record["solution"])
        while self.page.status == "playing":
            self.play(self.page.moves[0])
        assert self.page.status == "won"

    def slip(self):
        self.play(next(m for m in self.page.moves if [m] != self.puzzle.record["solution"]))
