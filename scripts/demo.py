"""Set up, take a few real PPO steps on the bundled sample, and show sentences before and after."""

import itertools
import subprocess

from bootstrap import PYTHON, ROOT, run, set_up

SAMPLE = ROOT / "grs_rl" / "data" / "sample.txt"
SHOWN = 4
FEW_STEPS = ("--steps", "4", "--set", "batch_size=8", "--set", "ppo.minibatches=2")


def simplified(system: str, sentences: list[str]) -> list[str]:
    command = [str(PYTHON), "-m", "grs_rl", "simplify", "--system", system, *sentences]
    done = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8")
    return done.stdout.splitlines()


def main() -> None:
    set_up()
    folders = (f"runs/demo-{number}" for number in itertools.count(1))
    out = next(folder for folder in folders if not (ROOT / folder).exists())
    run("grs_rl", "train", "ppo", "--input", str(SAMPLE), "--out", out, *FEW_STEPS)
    sentences = SAMPLE.read_text(encoding="utf-8").splitlines()[:SHOWN]
    columns = {
        "source": sentences,
        "before PPO": simplified("paraphraser", sentences),
        "after 4 steps": simplified(out, sentences),
        "shipped policy": simplified("policy", sentences),
    }
    for index in range(SHOWN):
        print("", *(f"{name:>14}: {texts[index]}" for name, texts in columns.items()), sep="\n")


if __name__ == "__main__":
    main()
