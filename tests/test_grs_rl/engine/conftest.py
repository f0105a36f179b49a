import pytest

from grs_rl.engine.graphs import graph
from grs_rl.engine.graphs.rounding import Rounded


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GRS_RL_ENGINE", str(tmp_path / "engine"))


@pytest.fixture
def unrounded(monkeypatch):
    """Products in fp32, so that any difference from torch is a fault in a graph."""

    def kept(layer, factors=1.0):
        return Rounded((layer.weight / factors).T, None, layer.bias)

    def products(g, x, largest, zero, layers):
        return [(g("MatMul", x, layer.whole), layer.bias) for layer in layers]

    monkeypatch.setattr(graph, "rounded", kept)
    monkeypatch.setattr(graph.Graph, "_products", products)
