"""Set up, take a few real PPO steps on the bundled sample, and show sentences that it left out."""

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
    sentences = SAMPLE.read_text(encoding="utf-8").splitlines()
    unseen, practice = sentences[:SHOWN], ROOT / f"{out}.txt"
    practice.parent.mkdir(exist_ok=True)
    practice.write_text("\n".join(sentences[SHOWN:]), encoding="utf-8")
    run("grs_rl", "train", "ppo", "--input", str(practice), "--out", out, *FEW_STEPS)
    columns = {
        "source": unseen,
        "before PPO": simplified("student", unseen),
        "after 4 steps": simplified(out, unseen),
        "shipped policy": simplified("policy", unseen),
    }
    for index in range(SHOWN):
        print("", *(f"{name:>14}: {texts[index]}" for name, texts in columns.items()), sep="\n")


if __name__ == "__main__":
    main()
