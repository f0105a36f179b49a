"""Train every model that the shipped policy rests on, from the hub's base models.

python scripts/rebuild.py runs/rebuilt

Each stage is a run folder. After an interruption, the same command goes on where it stopped.
"""

import argparse
from pathlib import Path

from grs_rl.cli import main as grs_rl

STAGES: dict[str, dict[str, str]] = {
    "acceptability": {},
    "judge": {},
    "paraphraser": {},
    "student": {"model": "paraphraser"},
    "policy": {
        "model": "student",
        "reward.experts.fits_judge.model": "judge",
        "reward.experts.faithfulness.model": "judge",
        "reward.experts.soundness.model": "judge",
        "reward.experts.acceptability.model": "acceptability",
    },
}
"""Each recipe, with the keys that take an earlier stage's weights in place of shipped ones."""


def commands(out: Path) -> list[list[str]]:
    return [
        ["train", recipe, "--out", str(out / recipe)]
        + [f"--set={key}={(out / stage).resolve()}" for key, stage in earlier.items()]
        + ["--resume"] * (out / recipe / "run.json").is_file()
        for recipe, earlier in STAGES.items()
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    for command in [["fetch", "spacy", "wordnet"], *commands(parser.parse_args().out)]:
        if status := grs_rl(command):
            raise SystemExit(status)
