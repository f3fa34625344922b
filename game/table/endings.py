"""Who wins, draws and loses, and when."""

from collections.abc import Iterable
from dataclasses import replace

from .value import Outcome, Table


def after_bout(table: Table) -> Table:
    if result := table.state.result:
        return _finish(table, result.fool, result.drawn)
    for seat, occupant in enumerate(table.occupants):
        if not occupant.bot and seat not in table.state.playing:
            table = _settle(table, seat, Outcome.WON)
    return table


def resign(table: Table, seat: int) -> Table:
    if table.over:
        return table
    table = table.with_seat(seat, left=True)
    if table.occupants[seat].outcome:
        return table
    table = table.with_seat(seat, resigned=True, outcome=Outcome.LOST)
    return table if table.people else _finish(table, fool=seat)


def abandon(table: Table) -> Table:
    """Those who are out leave first, so that the last person in play ends the game."""
    people = [seat for seat, occupant in enumerate(table.occupants) if occupant.attends]
    for seat in sorted(people, key=lambda seat: not table.occupants[seat].outcome):
        table = resign(table, seat)
    return table if table.over else replace(table, hurried=True)


def _finish(table: Table, fool: int | None, drawn: Iterable[int] = ()) -> Table:
    outcomes = dict.fromkeys(drawn, Outcome.DRAWN) | {fool: Outcome.LOST}
    for seat in range(table.state.seats):
        table = _settle(table, seat, outcomes.get(seat, Outcome.WON))
    return replace(table, over=True, fool=fool)


def _settle(table: Table, seat: int, outcome: Outcome) -> Table:
    """A seat that has an outcome keeps it."""
    return table if table.occupants[seat].outcome else table.with_seat(seat, outcome=outcome)
