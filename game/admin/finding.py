"""Finding one page of games, at a cost that the size of the database does not change."""

import re
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.lookups import IsNull

from game.models import Game, Player, Seat, name_key
from game.models.games import fetch_seats
from game.web.fields import whole_number
from game.web.paging import Mark, newest_first

from .lists import users_named

# How far back one page looks for games that pass a filter which has no index.
GAMES_SCANNED, SEATS_SCANNED = 5000, 1000
NAMES_TRIED = 5

_GAME_ID = re.compile("[0-9a-f]{8,32}")


class Source(NamedTuple):
    """Rows that an index gives by date, and what they must pass besides."""

    rows: QuerySet[Any]
    wanted: Q
    reach: int
    date: str = "game_date"
    game: str = "game_id"

    def scan(self, before: Mark | None, most: int) -> tuple[list[Mark], Mark | None]:
        """The newest matches, and where the scan gave up, if it did."""
        rows = newest_first(self.rows, self.date, self.game, before)
        edge = None
        if self.wanted:
            dates = rows.order_by(f"-{self.date}").values_list(self.date, flat=True)
            for date in dates[self.reach : self.reach + 1]:
                edge, rows = Mark(date, UUID(int=0)), rows.filter(**{f"{self.date}__gte": date})
        found = rows.filter(self.wanted).values_list(self.date, self.game)[:most]
        return [Mark(*row) for row in found], edge


def any_of(rows: QuerySet[Any]) -> Q:
    """As `Exists`, which PostgreSQL may turn into a join that reads the whole table."""
    return Q(IsNull(Subquery(rows.order_by().values("pk")[:1]), False))


def find(
    search: str, indexed: Q, others: Q, before: Mark | None, size: int
) -> tuple[list[Game], Mark | None]:
    """A page of games, newest first, and where the next one starts."""
    everything = Source(Game.objects.filter(indexed), others, GAMES_SCANNED, "created_at", "id")
    sources = _searched(search, indexed & others) if search else [everything]
    scans = [source.scan(before, size + 1) for source in sources]
    edge = max((edge for _, edge in scans if edge), default=None)
    marks = {mark for found, _ in scans for mark in found if not edge or mark >= edge}
    page = sorted(marks, reverse=True)[:size]
    by_id = Game.objects.defer("history", "times", "snapshot").in_bulk([m.game_id for m in page])
    games = [by_id[mark.game_id] for mark in page if mark.game_id in by_id]
    fetch_seats(games)
    return games, page[-1] if len(marks) > size else edge


def _searched(search: str, wanted: Q) -> list[Source]:
    if wanted:
        wanted = any_of(Game.objects.filter(wanted, pk=OuterRef("game_id")))
    if search.startswith("#") and (number := whole_number(search[1:])):
        return [Source(Seat.objects.filter(player=number), wanted, SEATS_SCANNED)]
    players = Player.objects.filter(user__in=users_named(search, NAMES_TRIED))
    seats = [Seat.objects.filter(player=pk) for pk in players.values_list("pk", flat=True)]
    seats.append(Seat.objects.filter(name_key=name_key(search)))
    if _GAME_ID.fullmatch(digits := search.lower().replace("-", "")):
        low, high = (UUID(digits.ljust(32, filler)) for filler in "0f")
        seats.append(Seat.objects.filter(game__gte=low, game__lte=high, game_date__isnull=False))
    return [Source(rows, wanted, SEATS_SCANNED) for rows in seats]
