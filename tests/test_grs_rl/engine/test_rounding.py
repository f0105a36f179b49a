import onnxruntime
import pytest
import torch

from grs_rl.engine.graphs.graph import Graph
from grs_rl.engine.graphs.rounding import Seen, rounded, watch


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)
    with torch.no_grad():
        yield


def run(tmp_path, x, build):
    g = Graph()
    g("Identity", build(g, g.input("x")), to=(g.output("y"),))
    (tmp_path / "layer.weights").unlink(missing_ok=True)
    g.save(tmp_path / "layer.onnx")
    [found] = onnxruntime.InferenceSession(tmp_path / "layer.onnx").run(None, {"x": x.numpy()})
    return torch.tensor(found)


def errors(tmp_path, layer, x):
    found = run(tmp_path, x, lambda g, given: g.linears(given, layer)[0])
    return (found - layer(x)).norm(dim=1) / layer(x).norm(dim=1)


def test_products_are_close_whatever_the_size_of_a_token(tmp_path):
    layer = torch.nn.Linear(64, 32)
    layer.bias.zero_()
    layer.seen = Seen(torch.zeros(64), torch.ones(64))
    found = errors(tmp_path, layer, torch.randn(3, 64) * torch.tensor([[1e-3], [1], [1e3]]))
    assert 0.005 < found.min() < found.max() < 0.02


def test_a_large_channel_does_not_drown_the_rest(tmp_path):
    layer, x = torch.nn.Linear(64, 32), torch.randn(50, 64)
    x[:, 0] += 100
    layer.weight[:, 0] /= 100
    watch(torch.nn.Sequential(layer), [{"input": x}])
    assert errors(tmp_path, layer, x).mean() < 0.02
    layer.seen = Seen(torch.zeros(64), layer.weight.abs().amax(0))
    assert errors(tmp_path, layer, x).mean() > 0.1


def test_rounded_weights_give_the_mean_input_its_own_output():
    layer, mean = torch.nn.Linear(64, 32), 5 * torch.rand(64)
    layer.seen = Seen(mean, mean)
    found = rounded(layer)
    product = mean @ (found.whole * found.scales)
    assert (product + layer.bias - layer(mean)).abs().max() > 0.01
    torch.testing.assert_close(product + found.bias, layer(mean), atol=1e-5, rtol=0)


def test_a_feed_forward_layer_is_close(tmp_path):
    x, norm = torch.randn(2, 32) * torch.tensor([[1], [9]]), torch.nn.LayerNorm(32)
    wide, narrow = torch.nn.Linear(32, 64), torch.nn.Linear(64, 32)
    both = torch.nn.Sequential(wide, torch.nn.GELU(), narrow)
    watch(both, [{"input": torch.randn(256, 32)}])
    found = run(tmp_path, x, lambda g, given: g.feed_forward(given, wide, narrow, norm))
    torch.testing.assert_close(found, norm(x + both(x)), atol=0.015, rtol=0)
