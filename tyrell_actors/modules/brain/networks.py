"""Small neural networks in whole numbers, so that they give the same bits on every processor.

BLAS adds in whatever order suits the machine. Here every weight, activation and gradient is a whole
number held in a float64, and no sum reaches 2**53, so every order gives the same answer. Between
products there is only element-wise multiplying and rounding, which IEEE 754 fixes.
"""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from hashlib import shake_256
from itertools import pairwise
from math import sqrt
from typing import Any, Self

from tyrell_actors.errors import DefinitionError
from tyrell_actors.modules.brain.lazy import NEEDS_NUMPY

try:
    import numpy as np
    from numpy.typing import NDArray
except ImportError:
    raise DefinitionError(f"a brain {NEEDS_NUMPY}") from None

Array = NDArray[np.float64]

ONE = 128
"""An activation of 1."""
_WEIGHT = 1 << 23
"""A weight of 1."""
_MOST_ACTIVATION = 4.0 * ONE
_MOST_WEIGHT = 8.0 * _WEIGHT
_MOST_STEP = 8192.0
_HIDDEN_PACE = 32
"""Hidden layers get only a faint share of the error, so their steps may be this much longer."""
_FINE = 64
"""Gradients are kept this much finer than activations."""
_TRIM_EVERY = 32
"""Weights are clipped after this many lessons, which is too few to overflow 32 bits."""


def whole(values: Sequence[float]) -> list[int]:
    """Levels of about -1 to 1 as activations."""
    return [round(value * ONE) for value in values]


def noise(key: int, count: int) -> Array:
    """Whole numbers spread evenly from -32768 to 32767."""
    drawn = shake_256(key.to_bytes(8, "little")).digest(2 * count)
    return np.frombuffer(drawn, "<i2").astype(np.float64)


def _bounded(values: Array, low: float, high: float) -> Array:
    np.rint(values, out=values)
    np.maximum(values, low, out=values)
    return np.minimum(values, high, out=values)


class Network:
    """Layers of rectified units. The last row of each matrix holds the biases."""

    def __init__(self, layers: list[Array], lessons: int = 0) -> None:
        self.layers = layers
        self.lessons = lessons

    @classmethod
    def fresh(cls, sizes: Sequence[int], key: int) -> Self:
        """Its last layer starts faint, so that it begins with few opinions."""
        layers = []
        for index, (inputs, outputs) in enumerate(pairwise(sizes)):
            spread = sqrt(6 / inputs) * (0.05 if index == len(sizes) - 2 else 0.8)
            drawn = noise(key + index, (inputs + 1) * outputs) * (spread * _WEIGHT / 32768)
            layers.append(np.rint(drawn).reshape(inputs + 1, outputs))
        return cls(layers)

    def trace(self, rows: Sequence[Sequence[int]] | Array) -> list[Array]:
        """Each layer's activations for each row of inputs. The last are the outputs."""
        levels = np.asarray(rows, np.float64)
        found = []
        for layer in self.layers:
            biased = np.empty((len(levels), len(layer)))
            biased[:, :-1] = levels
            biased[:, -1] = ONE
            found.append(biased)
            least = -_MOST_ACTIVATION if layer is self.layers[-1] else 0.0
            levels = _bounded(biased.dot(layer) * (1 / _WEIGHT), least, _MOST_ACTIVATION)
        return [*found, levels]

    def learn(self, trace: list[Array], error: Array, rate: float) -> None:
        """Moves the outputs of a trace toward those plus `error`.

        Each layer's step is divided by the energy of its inputs, and no hidden layer moves the
        outputs by more than half of `rate`, so a lesson does not overshoot.
        """
        if rate <= 0 or not error.any():
            return
        gradient = error * _FINE
        size = float(np.vdot(gradient, gradient))
        for index in reversed(range(len(self.layers))):
            layer, inputs = self.layers[index], trace[index]
            scale = min(rate, 0.5) * _WEIGHT / _FINE / float(np.vdot(inputs, inputs))
            if layer is not self.layers[-1]:
                scale *= min(_HIDDEN_PACE, size / 2 / (1 + float(np.vdot(gradient, gradient))))
            step = _bounded(gradient * scale, -_MOST_STEP, _MOST_STEP)
            if index:
                back = gradient.dot(layer[:-1].T) * (1 / _WEIGHT)
                gradient = _bounded(back * (inputs[:, :-1] > 0), -65536.0, 65536.0)
            layer += inputs.T.dot(step)
        self.lessons += 1
        if self.lessons % _TRIM_EVERY == 0:
            for layer in self.layers:
                _bounded(layer, -_MOST_WEIGHT, _MOST_WEIGHT)

    def fit(self, inputs: Sequence[int] | Array, wanted: Sequence[int], rate: float) -> None:
        trace = self.trace(np.array([inputs], np.float64))
        self.learn(trace, np.array([wanted]) - trace[-1], rate)

    def pack(self, *, coarse: bool = False) -> list[Any]:
        """Plain data. A coarse copy has one byte for each weight instead of four."""
        rows: list[Any] = [self.lessons]
        for layer in self.layers:
            unit = int(np.abs(layer).max()) // 127 + 1 if coarse else 1
            kind = "i1" if coarse else "<i4"
            cells = (np.rint(layer / unit) if coarse else layer).astype(kind).tobytes()
            rows.append([len(layer), unit, kind, b64encode(cells).decode()])
        return rows

    @classmethod
    def unpack(cls, rows: list[Any]) -> Self:
        layers = []
        for height, unit, kind, text in rows[1:]:
            cells = np.frombuffer(b64decode(text), "i1" if kind == "i1" else "<i4")
            layers.append(cells.astype(np.float64).reshape(height, -1) * unit)
        return cls(layers, rows[0])
