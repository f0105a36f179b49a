"""What `train ppo --input` gains on a user's own text, as it comes and with other settings.

python benchmarks/short_ppo.py runs/short-ppo

It trains on sentences of news articles and scores others. A rerun goes on where it stopped.
"""

import sys
from pathlib import Path

from machine import measure, print_row
from scores import compared

from grs_rl.comparison.curves import run_log
from grs_rl.data.corpora import onestop

OWN, UNSEEN = 700, 200
RUNS = {
    "default": ("As it comes", []),
    "sample": ("`ppo.credit=sample`", ["--set=ppo.credit=sample"]),
}


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    own, unseen = folder / "own.txt", folder / "unseen.txt"
    sentences = onestop("complex", OWN + UNSEEN, 0)
    own.write_text("\n".join(sentences[:OWN]), encoding="utf-8")
    unseen.write_text("\n".join(sentences[OWN:]), encoding="utf-8")
    for name, (_, settings) in RUNS.items():
        run = folder / name
        if not (peak := run.with_suffix(".peak")).is_file():
            train = ("train", "ppo", "--input", own, "--out", run, *settings)
            found = measure([sys.executable, "-m", "grs_rl", *train, *["--resume"] * run.is_dir()])
            peak.write_text(f"{found['memory']:.1f}", encoding="utf-8")

    systems = ["student", *(folder / name for name in RUNS), f"--sources={unseen}"]
    bare, netted = (
        compared(*systems, "--reward=judged", f"--set=safety_net={net}")[""]
        for net in ("false", "true")
    )
    print_row(
        "Run", "Minutes", "`judged`", "p", "Faithfulness", "Copies", "With the net", "Peak GB"
    )
    for name, (called, _) in {"student": ("The start", None), **RUNS}.items():
        row, log = bare[name], run_log(folder / name) if name in RUNS else {"seconds": {}}
        print_row(
            *(called, round(sum(log["seconds"].values()) / 60), f"{row['reward']:.3f}"),
            *(row["p_values"].get("student", ""), row["reward/faithfulness"]),
            *(f"{row['copy_rate']:.0%}", f"{netted[name]['reward']:.3f}"),
            (folder / f"{name}.peak").read_text(encoding="utf-8") if name in RUNS else "",
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
