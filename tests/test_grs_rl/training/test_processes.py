"""Two real CPU processes. Run as a script, this file is the worker."""

import copy
import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from accelerate.commands.config.config_args import load_config_from_file
from safetensors.torch import load_file, save_file

from grs_rl.cluster import Cluster
from grs_rl.config.loading import PRESETS
from grs_rl.config.recipes import recipe_config
from grs_rl.scoring.store import ModelStore
from grs_rl.training.launch import build_learner
from grs_rl.training.run_folder import RunFolder


def torchrun(*arguments, nodes=1):
    """Two processes in all, with a launcher for each node."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    launch = (
        f"-m torch.distributed.run --nnodes {nodes} --nproc-per-node {2 // nodes} "
        f"--master-addr 127.0.0.1 --master-port {port} --node-rank"
    )
    launchers = [
        subprocess.Popen(
            [sys.executable, *launch.split(), str(node), *map(str, arguments)],
            env=os.environ | {"ACCELERATE_USE_CPU": "true"},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        for node in range(nodes)
    ]
    try:
        ends = [launcher.communicate(timeout=280) for launcher in launchers]
    finally:
        for launcher in launchers:
            launcher.terminate()
    assert [launcher.returncode for launcher in launchers] == [0] * nodes, ends
    return ends[0][0]


def work(config, model):
    """Learn from fixed rollouts, then train on uneven and on empty shards."""
    recipe = recipe_config(config, ["ppo.minibatches=1", f"model={model}"], None)
    store = ModelStore(recipe)
    cluster = Cluster(store.runtime.device)
    learner = build_learner(recipe, store, cluster, RunFolder(Path("run")))
    torch.manual_seed(0)
    episodes = learner.actor.roll_out(learner.examples[:3], 4, 12, 4)
    mine = [4 * source + sample for source in cluster.shard(range(3)) for sample in range(4)]
    learner.update(1, learner.estimate([episodes[at] for at in mine], [at % 5 for at in mine], 0.1))
    gradients = [p.grad.flatten() for p in learner.actor.parameters() if p.requires_grad]
    found = {"gradient": torch.cat(gradients)}
    torch.manual_seed(cluster.rank)
    cluster.gather = None  # A step sends nothing pickled to every rank.
    for step, size in ((2, 3), (3, 1)):
        report = learner.step(step, learner.examples[:size], {})
        assert len(report.samples) == 4 * size * cluster.is_main
    save_file(found | learner.updater.state(), f"{cluster.rank}-of-{cluster.size}.safetensors")


@pytest.mark.parametrize("name", ["bart", "llama"])
def test_ranks_agree_with_each_other_and_with_one_process(ppo_config, tiny, name):
    torchrun(__file__, ppo_config, getattr(tiny, name))
    work(ppo_config, getattr(tiny, name))
    alone, first, second = (load_file(f"{n}.safetensors") for n in ("0-of-1", "0-of-2", "1-of-2"))
    torch.testing.assert_close(first, second, atol=0, rtol=0)
    assert alone["gradient"].norm() > 0.01
    torch.testing.assert_close(first["gradient"], alone["gradient"], atol=1e-5, rtol=1e-4)


def test_the_command_trains_on_two_nodes_beside_a_users_rewards_file(ppo_config, write):
    write("rewards.py", "def length(sources, texts):\n    return [len(t) for t in texts]\n")
    write("search.py", "raise SystemExit('the wrong search')\n")
    settings = ("--set", "reward.function=rewards:length", "--set", "validation.every=2")
    torchrun("-m", "grs_rl", "train", ppo_config, "--out", "run", "--steps", 2, *settings, nodes=2)
    assert json.loads(Path("run/run.json").read_text())["world_size"] == 2
    lines = [json.loads(line) for line in Path("run/metrics.jsonl").read_text().splitlines()]
    assert [line["episodes"] for line in lines] == [12, 24]
    assert "validation/reward" in lines[1]


def test_a_launched_script_trains_twice(ppo_config, write):
    lines = (f"grs_rl.train({str(ppo_config)!r}, {out!r}, overrides=['steps=1'])" for out in "ab")
    torchrun(write("twice.py", "\n".join(["import grs_rl", *lines])))
    first, second = (load_file(f"{out}/adapter/adapter_model.safetensors") for out in "ab")
    torch.testing.assert_close(first, second)


def test_two_processes_simplify_to_the_same_lines(cli, parrot, write):
    from tests.tiny import SENTENCES

    source = write("in.txt", "".join(f"{SENTENCES[n % 3 % 2]}\n" for n in range(600)))
    simplify = ("simplify", "-i", source, "--system", parrot, "--set", "safety_net=false")
    alone = cli(*simplify).out
    assert alone != source.read_text()
    assert torchrun("-m", "grs_rl", *simplify) == alone


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_no_thread_of_gloo_is_left_to_meet_pythons_shutdown(parrot, write):
    program = """
import atexit, os, pathlib, sys
def note(name):
    threads = [path.read_text() for path in pathlib.Path("/proc/self/task").glob("*/comm")]
    pathlib.Path(name + os.environ["RANK"]).write_text(str("pt_gloo_runloop\\n" in threads))
atexit.register(note, "after")
import grs_rl.cli
status = grs_rl.cli.main()
note("before")
sys.exit(status)
"""
    source = write("in.txt", "Go on.\n")
    torchrun(write("main.py", program), "simplify", "-i", source, "--system", parrot)
    found = [Path(name).read_text() for name in ("before0", "before1", "after0", "after1")]
    assert found == ["True", "True", "False", "False"]


def test_two_processes_compare_alike_although_the_cache_is_slow(write):
    write("in.txt", "".join(f"{'a' * n}\n" for n in range(1, 161)))
    write("mine.txt", "".join(f"{'a' * (n + n % 2 * 500)}\n" for n in range(1, 161)))
    write("mine.py", "def size(sources, texts):\n    return [len(t) for t in texts]\n")
    slow = """
import sys, time, pathlib, grs_rl.cli
usual = pathlib.Path.open
def slowly(path, mode="r", *more, **options):
    time.sleep(mode == "a" and 0.5)
    return usual(path, mode, *more, **options)
pathlib.Path.open = slowly
sys.exit(grs_rl.cli.main())
"""
    reward = ("--reward", write("r.yaml", "function: mine.py:size"))
    torchrun(
        write("slow.py", slow),
        "compare",
        "mine.txt",
        "--sources",
        "in.txt",
        *reward,
        "--out",
        "out",
    )
    [cache] = Path("out/cache").iterdir()
    rows = [row for line in cache.read_text().split("\n")[1:] for row in json.loads(line)]
    assert [value["reward"] for _, value in rows] == [len(text) for (_, text), _ in rows]
    found = json.loads(Path("out/results.json").read_text())["systems"]
    assert [row["reward"] for row in found] == [80.5, 330.5]


def test_the_self_check_ends_well_where_mapped_files_cannot_be_deleted(cli, monkeypatch, tmp_path):
    def unlink(path, **options):
        if str(path).endswith(".safetensors"):
            raise PermissionError(13, "The file is in use", str(path))
        usual(path, **options)

    usual = os.unlink
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with monkeypatch.context() as windows:
        windows.setattr(os, "unlink", unlink)
        result = cli("selfcheck", "--size", "tiny", "--sources", 1, "--set", "precision=fp32")
    assert (result.status, result.out.splitlines()[-1:]) == (0, ["passed"])


def test_the_self_check_passes_on_two_processes():
    options = ("--size", "tiny", "--sources", 1, "--set", "precision=fp32")
    lines = torchrun("-m", "grs_rl", "selfcheck", *options).splitlines()
    assert (lines[0], lines[-1]) == ("processes: 2 (cpu, float32)", "passed")


def test_the_self_check_fails_where_gradients_are_not_shared_rightly(cli, monkeypatch):
    def solo_is_right(cluster):
        solo = copy.copy(cluster)
        cluster.sum_gradients = lambda parameters: [p.grad.neg_() for p in parameters]
        return solo

    monkeypatch.setattr(Cluster, "alone", solo_is_right)
    result = cli("selfcheck", "--size", "tiny", "--sources", 1, "--set", "precision=fp32")
    assert (result.status, result.out.splitlines()[-1]) == (1, "FAILED")


@pytest.mark.skipif(torch.cuda.device_count() < 1, reason="needs a GPU")
@pytest.mark.parametrize("precision", ["fp32", "bf16"])
def test_the_self_check_passes_on_every_gpu(precision):
    launch = f"-m torch.distributed.run --standalone --nproc-per-node {torch.cuda.device_count()}"
    command = f"{launch} -m grs_rl selfcheck --set precision={precision}"
    done = subprocess.run([sys.executable, *command.split()], capture_output=True, text=True)
    assert done.stdout.endswith("passed\n"), done.stdout + done.stderr


@pytest.mark.parametrize(
    "path", sorted((PRESETS / "accelerate").iterdir()), ids=lambda path: path.stem
)
def test_each_launch_config_has_a_recipe_that_fills_its_processes(path):
    processes = load_config_from_file(str(path)).num_processes
    assert recipe_config(f"ppo-{path.stem}", (), None).batch_size % processes == 0


if __name__ == "__main__":
    work(*sys.argv[1:])
