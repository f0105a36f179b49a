"""Measure the tables of docs/results.md, and write each one into the page.

python benchmarks/results.py [WORD ...]

A table is followed by its command, commit and hardware. One that is already of this commit and
this hardware is passed over, so the same command goes on after an interruption. With words, only
the tables whose command has one of them are measured.
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import torch

from grs_rl.config.hardware import Hardware
from grs_rl.files import read_text, write_atomically
from grs_rl.models.runtime import Runtime

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs" / "results.md"
TABLE = re.compile(r"(?m)(?:^\|.*\n)+\n<sub>`python (?P<command>.+)`: (?P<origin>.+)</sub>$")
CODE = ("--", ".", ":!docs", ":!*.md")


def printed(*command: str) -> str:
    return subprocess.check_output(command, cwd=ROOT, text=True).strip()


def origin() -> str:
    """The last commit that changed more than prose, and what this machine is."""
    if printed("git", "status", "--porcelain", *CODE):
        sys.exit("Commit the code first, so that each table can name it.")
    device = Runtime.choose(Hardware()).device
    cpu = torch.cpu.get_capabilities()
    widest = next(
        (name for name in ("amx_bf16", "avx512_bf16", "avx2") if cpu.get(name)), "no AVX2"
    )
    processor = f"{torch.get_num_threads()} cores of {cpu['cpu_name']} ({widest})"
    hardware = torch.cuda.get_device_name(device) if device.type == "cuda" else processor
    return f"commit {printed('git', 'log', '-1', '--format=%h', *CODE)}, {hardware}"


def rewrite(page: Path, now: str, words: list[str]) -> None:
    for old in TABLE.finditer(read_text(page)):
        command = old["command"]
        if old["origin"] == now or (words and not any(word in command for word in words)):
            continue
        print(command, flush=True)
        lines = printed(sys.executable, *shlex.split(command)).splitlines()
        header, *rows = (line for line in lines if line.startswith("|"))
        rule = "|---" * (header.count("|") - 1) + "|"
        new = "\n".join([header, rule, *rows, "", f"<sub>`python {command}`: {now}</sub>"])
        write_atomically(page, read_text(page).replace(old[0], new))


if __name__ == "__main__":
    rewrite(PAGE, origin(), sys.argv[1:])
