"""A state as JSON and back, so that a stored game need not be replayed for each move."""

from dataclasses import fields

from .record import Json
from .rules import Rules
from .state import Pair, Result, State

_FIELDS = tuple(field.name for field in fields(State) if field.name != "rules")


def freeze(state: State) -> Json:
    return {name: getattr(state, name) for name in _FIELDS}


def thaw(rules: Rules, data: Json) -> State:
    data = {"place": data["defender"], "first_bout": False, "shown": []} | data  # released ones
    values: Json = {k: tuple(v) if isinstance(v, list) else v for k, v in data.items()}
    values["hands"] = tuple(map(tuple, data["hands"]))
    values["known"] = tuple(map(tuple, data["known"]))
    values["table"] = tuple(Pair(*pair) for pair in data["table"])
    if result := data["result"]:
        fool, drawn, *rest = result
        rest = rest or [[] if fool is None else [fool]]
        values["result"] = Result(fool, tuple(drawn), *map(tuple, rest))
    return State(rules=rules, **values)
