"""One setting of `grs` at a time, beside the thesis's table 5.4, which is of Newsela.

python benchmarks/thresholds.py
"""

from machine import print_row
from scores import compared

SENTENCES = 40
SETTINGS = {  # What is set, then the thesis's SARI and words.
    "The defaults": ("max_steps=3", "40.0", "12.2"),
    "Meaning at least 0.25, not 0.7": ("reward.experts.meaning.at_least=0.25", "38.2", "7.7"),
    "Removal's threshold 0.9, not 1.1": ("operations.remove.threshold=0.9", "37.3", "8.6"),
    "The same, 1.2": ("operations.remove.threshold=1.2", "40.0", "12.1"),
    "Paraphrasing's threshold 1.1, not 0.8": (
        "operations.paraphrase.threshold=1.1",
        "38.6",
        "13.5",
    ),
    "Acceptability at least 0.9, not 0.3": (
        "reward.experts.acceptability.at_least=0.9",
        "38.4",
        "13.0",
    ),
}


def main() -> None:
    print_row("Setting", "SARI", "Words", "The thesis: SARI", "Words")
    for name, (setting, *published) in SETTINGS.items():
        arguments = ("--test-set=asset-valid", f"--limit={SENTENCES}", f"--set={setting}")
        row = compared("grs", *arguments)["asset-valid"]["grs"]
        print_row(name, f"{row['sari']:.1f}", f"{row['length']:.1f}", *published)


if __name__ == "__main__":
    main()
