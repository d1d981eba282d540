import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]


def dot(first: Floats, second: Floats) -> float:
    """Not NumPy's own, which uses threads: their number would change the last digits of a fit."""
    return float((first * second).sum())
