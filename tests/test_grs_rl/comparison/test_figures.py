import re
from pathlib import Path

import pytest

from grs_rl.systems.result import Result

DATA = ("--sources", "in.txt", "--refs", "ref.txt", "--out", "out")


@pytest.fixture(autouse=True)
def data(write, rewriting):
    write("in.txt", "The old bridge fell.\nIt is so.\n")
    write("ref.txt", "The bridge fell.\nIt is.\n")
    rewriting(lambda config, source: Result(source, source.replace("old ", "")))


def labels(name):
    return re.findall("<!-- (.*?) -->", Path("out", name).read_text())


def legend_colours(name):
    legend = Path("out", name).read_text().partition('id="legend_1"')[2]
    found = re.findall(r"(?s)stroke: (#\w+).*?<!-- (.*?) -->", legend)
    return {label: colour for colour, label in found}


def test_a_sweep_is_drawn_in_the_order_of_its_numbers(cli, tiny):
    cli("sweep", tiny.bart, "beams", 1, 2, 10, 3, *DATA)
    assert labels("sweep-sari.svg")[:4] == ["1", "2", "3", "10"]


def test_a_rerun_takes_away_its_own_old_figures_only(cli, tiny, write):
    cli("sweep", tiny.bart, "beams", 1, 2, *DATA)
    write("out/sweep-mine.svg", "<svg/>")
    cli("compare", "ref.txt", *DATA)
    assert [path.name for path in Path("out").glob("*.svg")] == ["sweep-mine.svg"]


def test_each_reward_has_its_plot_and_each_row_its_colour(
    cli, tiny, ppo_config, logged_runs, write
):
    from grs_rl.config.recipes import recipe_config
    from grs_rl.training import launch

    other = write("other.py", "def flat(sources, texts):\n    return [1] * len(texts)\n")
    logged_runs.lines = lambda recipe: [{"reward": 0.5, "kl": 1}] * 2
    changes = {"a": [], "b": [f"reward={{function: '{other}:flat'}}"], "c": ["batch_size=2"]}
    for name, own in changes.items():
        launch.run_recipe(recipe_config(ppo_config, own, None), Path(name), False, False)
    assert cli("compare", "ref.txt", tiny.bart, *changes, *DATA).status == 0
    colours = legend_colours("cost.svg")
    assert len(set(colours.values())) == 4
    for figure, rows in {"kl": "abc", "reward-1": "ac", "reward-2": "b"}.items():
        assert legend_colours(f"curve-{figure}.svg") == {row: colours[row] for row in rows}
    assert "Left out, because we did not run and time them: ref." in (
        Path("out/report.html").read_text()
    )
