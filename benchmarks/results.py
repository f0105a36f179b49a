"""Measure the tables of docs/results.md, and write each one into the page.

python benchmarks/results.py [WORD ...]

A table is followed by its command, commit and hardware. One that is already of this commit is
passed over, so the same command goes on after an interruption. With words, the tables whose command
has one of them are measured instead. Each commit's runs have a folder in the user's cache.
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import platformdirs
import torch

from grs_rl.config.hardware import Hardware
from grs_rl.models.runtime import Runtime
from grs_rl.storage.files import read_text, write_atomically

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs" / "results.md"
TABLE = re.compile(r"(?m)(?:^\|.*\n)+\n<sub>`python (?P<command>.+)`: (?P<origin>.+)</sub>$")
CODE = ("--", ".", ":!docs", ":!tests", ":!*.md")


def printed(*command: str, folder: Path = ROOT) -> str:
    return subprocess.check_output(command, cwd=folder, text=True).strip()


def last_commit() -> str:
    """That changed more than prose and tests."""
    if printed("git", "status", "--porcelain", *CODE):
        sys.exit("Commit the code first, so that each table can name it.")
    return printed("git", "log", "-1", "--format=%h", *CODE)


def hardware() -> str:
    device = Runtime.choose(Hardware()).device
    if device.type == "cuda":
        return torch.cuda.get_device_name(device)
    cpu = torch.cpu.get_capabilities()
    widest = next((n for n in ("amx_bf16", "avx512_bf16", "avx2") if cpu.get(n)), "no AVX2")
    cores = torch.get_num_threads()
    return f"{cores} core{'s' * (cores > 1)} of {cpu['cpu_name']} ({widest})"


def measured(command: str, folder: Path) -> list[str]:
    """The table's lines. The command runs in `folder`, so that its `runs/` lands there."""
    ours = ("benchmarks/", "docs/", "peer/")
    words = (str(ROOT / w) if w.startswith(ours) else w for w in shlex.split(command))
    folder.mkdir(parents=True, exist_ok=True)
    lines = printed(sys.executable, *words, folder=folder).splitlines()
    header, *rows = (line for line in lines if line.startswith("|"))
    return [header, "|---" * (header.count("|") - 1) + "|", *rows]


def rewrite(page: Path, commit: str, words: list[str], runs: Path) -> None:
    for old in TABLE.finditer(read_text(page)):
        command, is_current = old["command"], old["origin"].startswith(f"commit {commit},")
        if any(word in command for word in words) if words else not is_current:
            print(command, flush=True)
            origin = f"<sub>`python {command}`: commit {commit}, {hardware()}</sub>"
            new = "\n".join([*measured(command, runs / commit), "", origin])
            write_atomically(page, read_text(page).replace(old[0], new))


if __name__ == "__main__":
    rewrite(PAGE, last_commit(), sys.argv[1:], platformdirs.user_cache_path("grs-rl") / "results")
