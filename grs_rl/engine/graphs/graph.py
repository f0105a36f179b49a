"""Write an ONNX graph of transformer layers, with int8 matrix products."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper
from torch import Tensor

from grs_rl.engine.graphs.rounding import TINY, Rounded, evening, rounded

_RUNTIMES_OWN = (
    "BiasGelu",
    "FusedMatMul",
    "GroupQueryAttention",
    "MatMulIntegerToFloat",
    "MultiHeadAttention",
)
_OPSETS = (helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1))
_IR_VERSION = 10

_MIDDLE, _LOW = 128, 16
"""The bytes that stand for zero."""
_GELU_DIP = 0.17


class Graph:
    """A value is known by its name. Tokens of a batch lie packed, as [tokens, width]."""

    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []
        self._outputs: list[onnx.ValueInfoProto] = []
        self._names = (f"_{number}" for number in count())

    def input(self, name: str, dtype: type[np.generic] = np.float32) -> str:
        self._inputs.append(_described(name, dtype))
        return name

    def output(self, name: str, dtype: type[np.generic] = np.float32) -> str:
        """For an operator's `to`."""
        self._outputs.append(_described(name, dtype))
        return name

    def __call__(
        self, operator: str, *inputs: Any, to: tuple[str, ...] = (), **settings: Any
    ) -> str:
        """An input that is not a name becomes a constant. `to` names the results."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        results = [name or next(self._names) for name in to or ("",)]
        domain = "com.microsoft" if operator in _RUNTIMES_OWN else ""
        self._nodes.append(helper.make_node(operator, names, results, domain=domain, **settings))
        return results[0]

    def linears(self, x: str, *layers: Any) -> list[str]:
        """Each layer of `x`. `rounding.watch` must have seen them at work."""
        return [self("Add", product, bias) for product, bias in self._evenly(x, layers)]

    def normed(self, x: str, norm: Any) -> str:
        return self("LayerNormalization", x, norm.weight, norm.bias, epsilon=norm.eps)

    def added(self, x: str, change: str, layer: Any, norm: Any) -> str:
        """norm(x + layer(change))"""
        return self.normed(self("Add", *self.linears(change, layer), x), norm)

    def feed_forward(self, x: str, wide: Any, narrow: Any, norm: Any) -> str:
        """GELU is hardly ever below zero, so nearly all of a byte can go to what is above."""
        active = self("BiasGelu", *self._evenly(x, [wide])[0])
        enough = np.float32(_GELU_DIP * (255 - _LOW) / _LOW)
        largest = self("Max", self("ReduceMax", active, [-1]), enough)
        [(product, bias)] = self._products(active, largest, _LOW, [rounded(narrow)])
        # ONNX Runtime's one operator for these sums and the norm takes five times as long.
        return self.normed(self("Add", self("Add", product, bias), x), norm)

    def padding(self) -> str:
        """To add to attention's scores, [rows, 1, 1, longest]."""
        mask = self("CastLike", self.input("mask", np.int32), np.float32(0))
        return self("Unsqueeze", self("Log", mask), [1, 2])

    def attended(
        self, projected: Sequence[str], places: str, attention: Any, bias: str
    ) -> tuple[str, str]:
        """From packed queries, keys and values: the weights, and the values that they mix."""
        heads, scale = attention.num_attention_heads, attention.attention_head_size**-0.5
        queries, keys, values = (self.by_head(part, places, heads) for part in projected)
        scores = self("FusedMatMul", queries, keys, transB=1, alpha=scale)
        weights = self("Softmax", self("Add", scores, bias))
        return weights, self("Transpose", self("MatMul", weights, values), perm=[0, 2, 1, 3])

    def by_head(self, x: str, places: str, heads: int, to: tuple[str, ...] = ()) -> str:
        """Packed -> [rows, heads, longest, head width]. `places` is as in `engine.running`."""
        split = self("Reshape", self("Gather", x, places), [0, 0, heads, -1])
        return self("Transpose", split, perm=[0, 2, 1, 3], to=to)

    def packed(self, x: str, real: str) -> str:
        """[rows, longest, width] -> [tokens, width]"""
        return self("Gather", self("Flatten", x, axis=2), real)

    def save(self, path: Path) -> None:
        """The weights go in a file beside it, which ONNX Runtime maps and need not parse."""
        graph = helper.make_graph(
            self._nodes, path.stem, self._inputs, self._outputs, self._constants
        )
        model = helper.make_model(graph, opset_imports=_OPSETS, ir_version=_IR_VERSION)
        onnx.save_model(model, path, save_as_external_data=True, location=f"{path.stem}.weights")

    def _evenly(self, x: str, layers: Sequence[Any]) -> list[tuple[str, Tensor]]:
        factors = evening(layers)
        even = self("Mul", x, factors)
        largest = self("Max", self("ReduceMax", self("Abs", even), [-1]), np.float32(TINY))
        return self._products(even, largest, _MIDDLE, [rounded(each, factors) for each in layers])

    def _products(
        self, x: str, largest: str, zero: int, layers: Sequence[Rounded]
    ) -> list[tuple[str, Tensor]]:
        """Each with its bias. A token has a scale of its own, so its batch cannot blur it."""
        scale, middle = self("Div", largest, np.float32(255 - zero)), np.uint8(zero)
        zeros = self("Expand", middle, self("Shape", x, end=1))
        whole = self("QuantizeLinear", x, self("Reshape", scale, [-1]), zeros, axis=0)
        return [
            (self("MatMulIntegerToFloat", whole, each.whole, scale, each.scales, middle), each.bias)
            for each in layers
        ]

    def _constant(self, value: Any) -> str:
        array = value.detach().numpy() if isinstance(value, Tensor) else np.asarray(value)
        self._constants.append(numpy_helper.from_array(array, next(self._names)))
        return self._constants[-1].name


def _described(name: str, dtype: type[np.generic]) -> onnx.ValueInfoProto:
    kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
    return helper.make_tensor_value_info(name, kind, None)
