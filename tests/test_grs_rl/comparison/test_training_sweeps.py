import json
import signal
from pathlib import Path

import pytest

from grs_rl.systems.result import Result
from tests.tiny import SENTENCES

KL = ("ppo.kl_coefficient", "0.01", "0.1")
RUNS = [f"kl_coefficient={value}-seed-{seed}" for seed in (0, 1) for value in KL[1:]]
STOPPING_REWARD = """
import pathlib, signal
def letter_e(sources, candidates):
    if pathlib.Path("stop").exists() and pathlib.Path("out/{run}/metrics.jsonl").exists():
        signal.raise_signal(signal.SIGINT)
    return [text.count("e") / (len(text) + 5) for text in candidates]
"""


def results():
    return json.loads(Path("out/results.json").read_text())


def rewards(run):
    lines = Path(run, "metrics.jsonl").read_text().splitlines()
    return [json.loads(line)["reward"] for line in lines]


def validated(recipe):
    """A score that peaks at step 1, and that the seed sways more than the coefficient does."""
    last = recipe.ppo.kl_coefficient * (1 + recipe.seed / 100) + recipe.seed / 2
    return [
        {"reward": 0.1, "kl": 1, "start/reward": 0.25, "validation/reward": 0.9},
        {"reward": 0.3, "kl": 3, "validation/reward": last},
    ]


def test_a_stopped_sweep_goes_on_and_trains_as_train_does(cli, write, ppo_config):
    write("my_reward.py", STOPPING_REWARD.format(run=RUNS[1]))
    stop, small = write("stop", ""), ("--steps", 3, "--set=batch_size=1", "--set=max_tokens=40")
    sweep = ("sweep", ppo_config, *KL, "--seeds", 2, *small, "--out", "out")
    assert cli(*sweep).status == 128 + signal.SIGINT
    assert [len(rewards(f"out/{run}")) for run in RUNS[:2]] == [3, 2]

    stop.unlink()
    result = cli(*sweep)
    assert "run 1 of 4 is done" in result.err
    assert "run 2 of 4 goes on" in result.err
    cli("train", ppo_config, *small, "--set", f"{KL[0]}=0.1", "--out", "alone")
    assert rewards("alone") == rewards(f"out/{RUNS[1]}") != rewards(f"out/{RUNS[3]}")
    both = rewards(f"out/{RUNS[1]}") + rewards(f"out/{RUNS[3]}")
    assert results()["systems"][1]["reward"] == pytest.approx(sum(both) / 6)
    assert "the runs have no validation" in result.err

    tested = cli(*sweep, "--sources", write("in.txt", SENTENCES[0]))
    assert (tested.status, len(list(Path("out/outputs").iterdir()))) == (0, 5)


def test_the_table_the_test_and_the_figures(cli, ppo_config, logged_runs):
    logged_runs.lines = validated
    columns = ("--columns", "validation/reward", "p", "Start", "kl")
    printed = cli("sweep", ppo_config, *KL, "--seeds", 2, "--out", "out", *columns).out
    assert logged_runs.trained == RUNS
    assert printed.splitlines()[-1] == (
        "kl_coefficient=0.1 (2 seeds) has the highest validation reward, 0.350. "
        "Its lead of 0.0904 over kl_coefficient=0.01 (2 seeds) is significant (p < 0.01)."
    )
    assert Path("out/table.tex").read_text().splitlines()[2:5:2] == [
        r"System & Val. reward & Val. reward p & Start & KL \\",
        r"kl\_coefficient=0.01 (2 seeds) & 0.260 $\pm$ 0.354 & \textless{}0.01 & "
        r"0.250 $\pm$ 0.000 & 2.000 $\pm$ 0.000 \\",
    ]
    assert [run["validation/reward"] for run in results()["systems"][1]["runs"]] == [0.1, 0.601]
    assert sorted(path.stem for path in Path("out").glob("*.svg")) == [
        "curve-kl",
        "curve-reward",
        "curve-validation-reward",
        "sweep",
        "training-kl",
        "training-validation-reward",
    ]


def test_validation_is_of_the_weights_that_were_kept(cli, ppo_config, logged_runs):
    logged_runs.lines = validated
    result = cli("sweep", ppo_config, "validation.keep_best", "false", "true", "--out", "out")
    assert [row["validation/reward"] for row in results()["systems"]] == [0.01, 0.9]
    assert "each value is scored with its own validation" in result.err


def test_values_seeds_and_steps_can_be_added(cli, refused, write, ppo_config, logged_runs):
    sweep = ("sweep", ppo_config, "--out", "out", "-i", write("in.txt", "A b."))
    cli(*sweep, KL[0], KL[2])
    cli(*sweep, *KL, "--seeds", 2)
    assert logged_runs.trained == [RUNS[1], RUNS[0], *RUNS[2:]]
    cli(*sweep, *KL, "--steps", 5)
    assert logged_runs.trained[4:] == RUNS[:2]

    new_first = (*sweep, KL[0], "0.5", *KL[1:])
    assert "has done 5 steps, not 4; give --steps 5" in refused(*new_first)
    assert "with a different 'batch_size'" in refused(*new_first, "--set", "batch_size=9")
    write("in.txt", "C d.")
    assert "its training data has changed" in refused(*new_first, "--steps", 5)
    assert len(logged_runs.trained) == 6


def test_values_that_look_alike_get_their_own_folders(cli, ppo_config, logged_runs):
    cli("sweep", ppo_config, "prefix", "a/b", "a_b", "A_b", "x" * 300, "--out", "out")
    assert len({name.lower() for name in logged_runs.trained}) == len(results()["systems"]) == 4


def test_with_a_test_set_the_outputs_are_compared(cli, write, ppo_config, logged_runs, rewriting):
    def rewrite(config, source):
        return Result(source, "We start." if "=0.1-" in config.model else "We commence soon.")

    rewriting(rewrite)
    data = ("--sources", write("in.txt", "We commence."), "--refs", write("ref.txt", "We start."))
    cli("sweep", ppo_config, *KL, "--seeds", 2, *data, "--out", "out")
    found = results()
    assert [row["name"] for row in found["systems"]][1:-1] == [
        *(f"kl_coefficient={value}, seed {seed}" for value in KL[1:] for seed in (0, 1)),
        *(f"kl_coefficient={value} (2 seeds)" for value in KL[1:]),
    ]
    assert (found["winner"], found["training"]["winner"]) == ("kl_coefficient=0.1 (2 seeds)", None)
    assert "Steps" in Path("out/training.tex").read_text()

    runs = [f"out/{run}" for run in RUNS[::2]]
    cli("compare", *runs, *data, "--set", f"{RUNS[0]}:beams=2", "--out", "out")
    assert [row.get("decoding") for row in results()["systems"]][1:-1] == ["2 beams", "greedy"]


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        ("ppo.kl_coeficient 1", "tiny_ppo.yaml, kl_coeficient=1: unknown key 'ppo.kl_coeficient'"),
        ("ppo.clip 0.1 0", "clip=0: ppo.clip: Input should be greater than 0"),
        ("ppo.clip 0.1 1e-1", "clip=1e-1: it is the same recipe as clip=0.1"),
        ("reward.function my_reward:letter_e my_reward:f", "my_reward has no function 'f'"),
        ("data.input my_reward.py gone.txt", "input=gone.txt: gone.txt: no such file"),
        ("model ./gone", "model=./gone: ./gone: no such model folder"),
        ("validation.test_set aset", "did you mean 'asset'?"),
        ("seed 1 2", "give --seeds N"),
        ("steps 1 2 --steps 3", "steps is swept, so leave out --steps"),
        ("ppo.clip 0.1 --set run:steps=2", "tiny_ppo.yaml: unknown row 'run'"),
        ("ppo.clip 0.1 --columns klx", "unknown column 'klx'; did you mean 'kl'?"),
        ("ppo.clip 0.1 --reward grs", "--reward is for comparing outputs"),
        ("ppo.clip 0.1 --test-set aset", "did you mean 'asset'?"),
    ],
)
def test_mistakes_are_found_before_the_first_run(refused, ppo_config, logged_runs, arguments, line):
    assert line in refused("sweep", ppo_config, *arguments.split(), "--out", "out")
    assert (logged_runs.trained, Path("out").exists()) == ([], False)
