"""What differs on a GPU, as far as a CPU can show it."""

import pytest
import torch

from grs_rl.cluster import Cluster, choose_device
from grs_rl.config.recipes import Optimizer
from grs_rl.errors import UsageError
from grs_rl.models.runtime import Runtime
from grs_rl.training.optimisation import Updater


@pytest.fixture
def four_gpus(monkeypatch):
    monkeypatch.setattr(torch.accelerator, "current_accelerator", lambda **_: torch.device("cuda"))
    monkeypatch.setattr(torch.accelerator, "device_count", lambda: 4)
    monkeypatch.setenv("LOCAL_RANK", "2")
    monkeypatch.delenv("ACCELERATE_USE_CPU", raising=False)


@pytest.mark.parametrize(
    ("name", "chosen"),
    [("auto", "cuda:2"), ("cuda", "cuda:2"), ("cuda:0", "cuda:0"), ("cpu", "cpu")],
)
def test_a_rank_takes_its_own_gpu_unless_one_is_named(four_gpus, name, chosen):
    assert choose_device(name) == torch.device(chosen)


@pytest.mark.parametrize("name", ["cuda:4", "mps"])
def test_a_device_that_is_not_there_is_refused(four_gpus, name):
    with pytest.raises(UsageError, match="not available"):
        choose_device(name)


def test_fp16s_scale_survives_a_resume():
    def updater():
        layer, runtime = torch.nn.Linear(1, 1), Runtime(torch.device("cpu"), torch.float16)
        return layer, Updater(layer, Optimizer(learning_rate=0.1), runtime, Cluster(runtime.device))

    (layer, first), (_, second) = updater(), updater()
    first.update(1, [layer.weight.sum() * torch.inf])
    first.update(2, [layer.weight.sum()])
    second.restore(first.state())
    resumed = second.state()
    assert (resumed["scaler/scale"], resumed["scaler/_growth_tracker"]) == (2**15, 1)
