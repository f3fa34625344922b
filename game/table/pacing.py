"""When a table moves on by itself."""

from dataclasses import replace
from datetime import datetime, timedelta
from enum import Enum, auto
from random import Random

from game.engine import PASS, legal_moves

from .value import Table

BOT_PAUSE = (0.5, 1.2)
LAST_LOOK = 1.1  # at the table, before it is swept
SWEEP = 0.6  # cards are still flying when a bout begins
DEAL = 1.2
FAST = 0.4
PATIENCE = 60  # seconds until, with no clock, the others may ask a bot to stand in


class Wait(Enum):
    """What a table waits for."""

    NOTHING = auto()  # it is over
    PASS = auto()  # a pass that is the awaited seat's only move
    BOT = auto()
    CLOCK = auto()  # a person, until their time runs out
    PATIENCE = auto()  # a person with no clock, for whom others are waiting
    PERSON = auto()  # however long they take
    ANYBODY = auto()  # all in play have timed out, and one of them must come back


def wait_of(table: Table) -> Wait:
    if table.over:
        return Wait.NOTHING
    if table.is_deserted and not table.hurried:
        return Wait.ANYBODY
    state = table.state
    seat = state.awaited
    if seat != state.defender and legal_moves(state, seat) == (PASS,):
        return Wait.PASS
    if table.occupants[seat].played_by:
        return Wait.BOT
    if len(table.people) == 1:
        return Wait.PERSON
    return Wait.CLOCK if table.clock else Wait.PATIENCE


def is_overdue(table: Table) -> bool:
    """At a table with no clock, the awaited person has kept the others waiting for long."""
    return not table.due_at and not table.clock and wait_of(table) == Wait.PATIENCE


def clock_is_running(table: Table) -> bool:
    return bool(table.clock) and wait_of(table) == Wait.CLOCK


def scheduled(table: Table, now: datetime) -> Table:
    """The table with its wait begun afresh."""
    match wait := wait_of(table):
        case Wait.NOTHING | Wait.PERSON | Wait.ANYBODY:
            return replace(table, due_at=None)
        case Wait.CLOCK | Wait.PATIENCE:
            seconds = float(table.clock or PATIENCE)
        case Wait.PASS | Wait.BOT:
            fast = all(person.fast for person in table.people)
            pace = 0 if table.hurried else table.pace * (FAST if fast else 1)
            seconds = pace * _pause(table, wait)
    return replace(table, due_at=now + timedelta(seconds=seconds))


def _pause(table: Table, wait: Wait) -> float:
    state = table.state
    if wait == Wait.PASS:
        # However many passes are forced, only the one that ends the bout takes time.
        return LAST_LOOK if len(state.passed) + 1 == len(state.throwers) else 0
    settling = 0 if state.table else SWEEP if state.history else DEAL
    thought = Random(table.version).uniform(*BOT_PAUSE)
    return min(thought + settling, max(BOT_PAUSE[1], 2 * settling))
