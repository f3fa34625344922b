"""The kernel as WebAssembly, for Python in a browser. It has the names of `numba_backend.py`.

The kernel has a memory of its own, which `kernel.js` opens to us. A call copies the job and the
position in, and the job back out. `kernel.json`, which `webassembly.py` writes, says where their
fields lie.
"""

import json
from array import array
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

_KERNEL = json.loads(Path(__file__).parents[4].joinpath("kernel.json").read_bytes())
_FORMATS = {"i1": "b", "i8": "q", "f8": "d"}
_LONGEST_HISTORY = 1024

rules = SimpleNamespace(**_KERNEL["rules"])
UNSOLVED: float = _KERNEL["UNSOLVED"]
Ints = Job = Net = Position = Any

host: Any = None  # what `openKernel` in kernel.js returns; whoever starts Python sets it
_top = 0


def _reserve(size: int) -> int:
    global _top
    address, _top = _top, _top + (size + 63 & ~63)
    return address


def _size(record: str) -> int:
    return int(_KERNEL["records"][record]["size"])


class _Row:
    """An array field, which takes a list or a number for a slice, as NumPy's does."""

    def __init__(self, cells: Any) -> None:
        self.cells = cells

    def __getitem__(self, key: int | slice) -> Any:
        return self.cells[key]

    def __setitem__(self, key: int | slice, value: Any) -> None:
        if isinstance(key, slice):
            values = value if isinstance(value, list) else [value] * len(self.cells[key])
            value = array(self.cells.format, values)
        self.cells[key] = value


class _Record:
    """Our copy of one record."""

    data: bytearray
    address: int
    numbers: dict[str, Any]

    def __init__(self, name: str, count: int = 1) -> None:
        data = bytearray(_size(name))
        vars(self).update(data=data, address=_reserve(count * len(data)), numbers={})
        for field, (kind, start, size, is_array) in _KERNEL["records"][name]["fields"].items():
            cells = memoryview(data)[start : start + size].cast(_FORMATS[kind])  # type: ignore[call-overload]
            if is_array:
                vars(self)[field] = _Row(cells)
            else:
                self.numbers[field] = cells

    def __getattr__(self, field: str) -> Any:
        return self.numbers[field][0]

    def __setattr__(self, field: str, value: float) -> None:
        self.numbers[field][0] = value


class Desk:
    def __init__(self) -> None:
        self.job = _Record("Job")
        self.solver = _reserve(_size("Solver"))
        self.known = _reserve(_size("Experience"))
        self.minds = [_reserve(rules.MAX_SEATS * _size("Mind")), rules.MAX_SEATS, _size("Mind")]
        self.stack = [_Record("Position", _KERNEL["STACK_DEPTH"])]


_RESULT, _HISTORY = _reserve(16), _reserve(8 * _LONGEST_HISTORY)


@cache
def net(*, crowd: bool) -> int:
    address = _reserve(_size("Net"))
    host.loadNet("crowd" if crowd else "duel", address, _top)
    return address


def ints(numbers: list[int]) -> "array[int]":
    return array("q", numbers)


def rate_moves(*arguments: Any) -> None:
    _rate("rate_moves", *arguments)


def rate_position(*arguments: Any) -> float:
    return _rate("rate_position", *arguments).cast("d")[0]


def complete_lead(job: _Record, solver: int, stack: list[_Record], move: int) -> int:
    return _call("complete_lead", job, stack, solver, _whole(stack), [move]).cast("q")[0]


def _rate(
    name: str,
    job: _Record,
    net: int,
    minds: Any,
    solver: int,
    stack: list[_Record],
    history: Any,
    *more: int,
) -> memoryview:
    _window(_HISTORY, 8 * len(history)).assign(history.tobytes())
    arguments = net, minds, solver, _whole(stack), [_HISTORY, len(history), 8]
    return _call(name, job, stack, *arguments, *more)


def _whole(stack: list[_Record]) -> list[int]:
    return [stack[0].address, _KERNEL["STACK_DEPTH"], len(stack[0].data)]


def _call(name: str, job: _Record, stack: list[_Record], *arguments: Any) -> memoryview:
    for record in (job, stack[0]):
        _window(record.address, len(record.data)).assign(record.data)
    host.call(name, json.dumps([_RESULT, _RESULT + 8, job.address, *arguments]))
    _window(job.address, len(job.data)).assign_to(job.data)
    return memoryview(_window(_RESULT, 8).to_bytes())


def _window(address: int, size: int) -> Any:
    return host.window(address, size, _top)
