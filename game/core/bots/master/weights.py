"""A net on disk: its numbers in a row, as 16-bit floats."""

from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np

from .kernel.jit import Floats, records
from .kernel.net import Net

Layout = TypeVar("Layout", bound=Net)
SHIPPED = Path(__file__).with_name("weights.npy")


def blank_net(layout: type[Layout]) -> tuple[Layout, Floats]:
    """A net of zeros, and the same memory as one row."""
    nets = records(layout, 1)
    return nets[0], cast(Any, nets).view(np.float32)


def crowd_path(duel_path: Path) -> Path:
    """The net for three seats and more lies beside the one for two."""
    return duel_path.with_stem(f"{duel_path.stem}-crowd")


def load_net(path: Path) -> Net:
    net, numbers = blank_net(Net)
    saved = np.load(path)
    numbers[: len(saved)] = saved
    return net


def save_net(numbers: Floats, path: Path) -> None:
    """Leaves out the zeros at the end: the inputs that two seats never use."""
    partial = path.with_name(f"{path.name}.partial")
    with partial.open("wb") as file:
        np.save(file, np.trim_zeros(numbers.astype(np.float16), "b"))
    partial.replace(path)
