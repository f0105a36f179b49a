"""Some columns of `grs-rl compare`, with its test sets side by side.

python benchmarks/scores.py sari,fkgl policy plain --test-set asset --test-set plaba

The first argument has keys of `results.json`, and the rest are `compare`'s own.
"""

import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from machine import print_row, row_name

from grs_rl.cli.arguments import build_parser
from grs_rl.storage.stored import read_json

OUT = Path("runs/results")
COLUMNS = {
    "sari": ("SARI", "{:.2f}"),
    "sari_interval": ("95% interval", "{0[0]:.1f}-{0[1]:.1f}"),
    "add": ("Add", "{:.1f}"),
    "keep": ("Keep", "{:.1f}"),
    "delete": ("Delete", "{:.1f}"),
    "fkgl": ("FKGL", "{:.1f}"),
    "length": ("Words", "{:.1f}"),
    "copy_rate": ("Copies", "{:.0%}"),
    "reward": ("Reward", "{:.3f}"),
    "reward_interval": ("95% interval", "{0[0]:.3f}-{0[1]:.3f}"),
    "edits/paraphrase": ("Steps", "{:.1f}"),
    "reward_calls": ("Reward calls", "{:.0f}"),
    "seconds": ("Seconds", "{:.2f}"),
    "training_seconds": ("Training s", "{:,.0f}"),
    "break_even": ("Break-even", "{:,.0f}"),
}
Rows = dict[str, dict[str, Any]]


def compared(*arguments: object) -> dict[str, Rows]:
    """Each test set's rows, by name."""
    command = ["compare", *map(str, arguments), "--out", str(OUT)]
    subprocess.run([sys.executable, "-m", "grs_rl", *command], check=True, stdout=sys.stderr)
    sets = build_parser().parse_args(command).test_set or [""]
    folders = {name: OUT / name if len(sets) > 1 else OUT for name in sets}
    return {
        name: {row["name"]: row for row in read_json(folder / "results.json")["systems"]}
        for name, folder in folders.items()
    }


def print_table(sets: Mapping[str, Rows], keys: Sequence[str], names: Mapping[str, str]) -> None:
    """`names` has the rows to show, and what to call each."""
    columns = [(name, key) for name in sets for key in keys]
    print_row("System", *(COLUMNS[key][0] + f", {name}" * (len(sets) > 1) for name, key in columns))
    for row, called in names.items():
        values = ((key, sets[name].get(row, {}).get(key)) for name, key in columns)
        cells = ["" if v is None else COLUMNS[key][1].format(v) for key, v in values]
        if any(cells):  # People have no score where there is only one reference.
            print_row(called, *cells)


def main(keys: str, *arguments: str) -> None:
    sets = compared(*arguments)
    names = {
        name: row_name(name, row.get("supervision", "none") != "none")
        for rows in sets.values()
        for name, row in rows.items()
    }
    print_table(sets, keys.split(","), names | {"human references": "People"})


if __name__ == "__main__":
    main(*sys.argv[1:])
