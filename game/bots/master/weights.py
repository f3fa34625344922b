"""The net on disk: its numbers in a row, as 16-bit floats."""

from pathlib import Path
from typing import Any, cast

import numpy as np

from .kernel.jit import Floats, records
from .kernel.net import Net

SHIPPED = Path(__file__).with_name("weights.npy")


def blank_net() -> tuple[Net, Floats]:
    """A net of zeros, and the same memory as one row."""
    nets = records(Net, 1)
    return nets[0], cast(Any, nets).view(np.float32)


def load_net(path: Path = SHIPPED) -> Net:
    net, numbers = blank_net()
    numbers[:] = np.load(path)
    return net


def save_net(numbers: Floats, path: Path) -> None:
    partial = path.with_name(f"{path.name}.partial")
    with partial.open("wb") as file:
        np.save(file, numbers.astype(np.float16))
    partial.replace(path)
