"""Set up, teach the paraphraser the thesis's reward for a few steps, and show what that changed."""

import itertools
import subprocess

from bootstrap import PYTHON, ROOT, run, set_up

SAMPLE = ROOT / "grs_rl" / "data" / "sample.txt"
SHOWN = 6
STEPS = 16
# The sentences that it validates on are held out of the shipped ones, so no test set is fetched.
SETTINGS = ("optimizer.learning_rate=1e-3", "validation.test_set=null", "validation.limit=64")


def simplified(system: str, sentences: list[str]) -> list[str]:
    """In fp32, since converting a model to int8 takes longer than these few sentences do."""
    settings = ("--set=safety_net=false", "--set=precision=fp32")
    command = [str(PYTHON), "-m", "grs_rl", "simplify", "--system", system, *settings, *sentences]
    done = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8")
    return done.stdout.splitlines()


def main() -> None:
    set_up()
    folders = (f"runs/demo-{number}" for number in itertools.count(1))
    out = next(folder for folder in folders if not (ROOT / folder).exists())
    settings = (f"--set={setting}" for setting in SETTINGS)
    run("grs_rl", "train", "grs-ppo", "--out", out, "--steps", str(STEPS), *settings)
    unseen = SAMPLE.read_text(encoding="utf-8").splitlines()[:SHOWN]
    columns = {
        "source": unseen,
        "before PPO": simplified("paraphraser", unseen),
        f"after {STEPS} steps": simplified(out, unseen),
    }
    for index in range(SHOWN):
        print("", *(f"{name:>14}: {texts[index]}" for name, texts in columns.items()), sep="\n")
    print("\nThis reward lets the meaning change. `grs-rl simplify` uses a model that guards it.")


if __name__ == "__main__":
    main()
