"""How the kernel is compiled, and the records that it works on."""

from collections.abc import Callable
from typing import Any, TypeVar, cast, get_type_hints

import numba
import numpy as np
from numba.core.caching import UserProvidedCacheLocator
from numba.extending import intrinsic
from numpy.typing import NDArray

from ..compiling import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])
Record = TypeVar("Record")
Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

_HUGE_PAGE = 2 << 20

# Without Numba's runtime the kernel cannot allocate, and so counts no references to its arrays.
_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "_nrt": False,
    "no_cfunc_wrapper": True,
    "error_model": "numpy",
    "fastmath": {"contract", "reassoc", "nsz", "arcp"},
}


class ByContent(UserProvidedCacheLocator):
    """Numba's own cache goes by a file's path, so every clone and upgrade would compile again."""

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> "ByContent":
        return cls(function, file)

    def get_cache_path(self) -> str:
        return str(cache_folder())

    def get_source_stamp(self) -> str:
        return cache_folder().name


def jit(function: Function) -> Function:
    return cast(Function, numba.njit(**_OPTIONS)(function))


def inline(function: Function) -> Function:
    """For small functions in the hottest loops. Python cannot call them, which compiles sooner."""
    options: dict[str, Any] = _OPTIONS | {"forceinline": True, "no_cpython_wrapper": True}
    return cast(Function, numba.njit(**options)(function))


def entry(function: Function) -> Function:
    """A function that Python calls. It is cached on disk together with all that it calls."""
    config: Any = numba.config
    usual = config.CACHE_LOCATOR_CLASSES
    config.CACHE_LOCATOR_CLASSES = f"{ByContent.__module__}.{ByContent.__name__}"
    try:
        return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))
    finally:
        config.CACHE_LOCATOR_CLASSES = usual


def instruction(typer: Callable[..., Any]) -> Callable[..., Any]:
    return cast(Callable[..., Any], intrinsic(typer))


def records(layout: type[Record], count: int) -> list[Record]:
    """Zeroed records with the fields of `layout`, starting on a cache line or a huge page.

    A field is an `int`, `Annotated[float, dtype]` or `Annotated[array type, dtype, shape]`.
    """
    fields = get_type_hints(layout, include_extras=True).items()
    dtype = np.dtype([(name, *getattr(hint, "__metadata__", ["i8"])) for name, hint in fields])
    size = count * dtype.itemsize
    # NumPy asks for huge pages from 4 MB up, and the net runs a quarter faster inside one.
    boundary = _HUGE_PAGE if size > _HUGE_PAGE // 2 else 64
    memory = np.zeros(size + 2 * boundary, np.uint8)
    aligned = memory[-memory.ctypes.data % boundary :][:size]
    return cast(list[Record], aligned.view(np.dtype((np.record, dtype))))


@instruction
def variable(_: Any, number: Any) -> Any:
    """The number itself. Given a bare constant, Numba would compile the callee anew for it."""
    return numba.int64(numba.int64), lambda _, __, ___, args: args[0]


@instruction
def count(_: Any, mask: Any) -> Any:
    """The number of set bits."""
    return numba.int64(numba.int64), lambda _, builder, __, args: builder.ctpop(args[0])


@instruction
def lowest(_: Any, mask: Any) -> Any:
    """The index of the lowest set bit."""

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.int64), build


@instruction
def highest(_: Any, mask: Any) -> Any:
    """The index of the highest set bit."""

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        zeros = builder.ctlz(args[0], context.get_constant(numba.boolean, False))
        return builder.sub(context.get_constant(numba.int64, 63), zeros)

    return numba.int64(numba.int64), build


@inline
def uniform(seed: Ints) -> float:
    """The next number in (0, 1) from the generator whose state is `seed[0]` (SplitMix64)."""
    seed[0] = np.uint64(seed[0]) + np.uint64(0x9E3779B97F4A7C15)
    bits = np.uint64(seed[0])
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return (float(bits >> np.uint64(12)) + 0.5) / 2.0**52


@inline
def mix(key: int, bits: int) -> int:
    """One step of a hash."""
    mixed = np.uint64(key ^ bits) * np.uint64(0x9E3779B97F4A7C15)
    return int(np.int64(mixed ^ mixed >> np.uint64(29)))
