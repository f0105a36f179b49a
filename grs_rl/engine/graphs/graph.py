"""Write an ONNX graph of transformer layers, with int8 matrix products."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor

_RUNTIMES_OWN = ("BiasGelu", "GroupQueryAttention", "MatMulIntegerToFloat", "MultiHeadAttention")
_OPSETS = (helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1))
_IR_VERSION = 10

_LARGEST_WEIGHT = 64
"""AVX2 adds two products in 16 bits, and a weight over this could overflow them."""
_MIDDLE, _LOW = 128, 16
"""The bytes that stand for zero."""
_GELU_DIP, _TINY = 0.17, 1e-9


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

    def output(self, name: str) -> str:
        """For an operator's `to`."""
        self._outputs.append(_described(name, np.float32))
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

    def products(self, x: str, *weights: Tensor) -> list[str]:
        """`x` times each [out, in]."""
        largest = self("Max", self("ReduceMax", self("Abs", x), [-1]), np.float32(_TINY))
        return self._products(x, largest, _MIDDLE, weights)

    def linears(self, x: str, *layers: Any) -> list[str]:
        found = self.products(x, *(layer.weight for layer in layers))
        return [self("Add", each, layer.bias) for each, layer in zip(found, layers, strict=True)]

    def normed(self, x: str, norm: Any) -> str:
        return self("LayerNormalization", x, norm.weight, norm.bias, epsilon=norm.eps)

    def added(self, x: str, change: str, layer: Any, norm: Any) -> str:
        """norm(x + layer(change))"""
        return self._normed_sum(x, self.products(change, layer.weight)[0], layer, norm)

    def feed_forward(self, x: str, wide: Any, narrow: Any, norm: Any) -> str:
        """GELU is hardly ever below zero, so nearly all of a byte can go to what is above."""
        active = self("BiasGelu", *self.products(x, wide.weight), wide.bias)
        enough = np.float32(_GELU_DIP * (255 - _LOW) / _LOW)
        largest = self("Max", self("ReduceMax", active, [-1]), enough)
        [product] = self._products(active, largest, _LOW, [narrow.weight])
        return self._normed_sum(x, product, narrow, norm)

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

    def _products(self, x: str, largest: str, zero: int, weights: Sequence[Tensor]) -> list[str]:
        """Each token is rounded on a scale of its own, so the rest of its batch cannot blur it."""
        scale = self("Div", largest, np.float32(255 - zero))
        zeros = self("Expand", np.uint8(zero), self("Shape", x, end=1))
        rounded = self("QuantizeLinear", x, self("Reshape", scale, [-1]), zeros, axis=0)
        found = []
        for weight in weights:
            scales = weight.abs().amax(1).clamp(min=_TINY) / _LARGEST_WEIGHT
            whole = (weight.T / scales).round().to(torch.int8)
            found.append(
                self("MatMulIntegerToFloat", rounded, whole, scale, scales, np.uint8(zero))
            )
        return found

    def _normed_sum(self, x: str, product: str, layer: Any, norm: Any) -> str:
        """ONNX Runtime's one operator for all this takes five times as long."""
        return self.normed(self("Add", self("Add", product, layer.bias), x), norm)

    def _constant(self, value: Any) -> str:
        array = value.detach().numpy() if isinstance(value, Tensor) else np.asarray(value)
        self._constants.append(numpy_helper.from_array(array, next(self._names)))
        return self._constants[-1].name


def _described(name: str, dtype: type[np.generic]) -> onnx.ValueInfoProto:
    kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
    return helper.make_tensor_value_info(name, kind, None)
