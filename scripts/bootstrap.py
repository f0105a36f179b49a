"""Create `.venv` and install the project in it. This needs nothing but Python."""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

TORCH = "torch==2.13.0"
CPU_WHEELS = "https://download.pytorch.org/whl/cpu"


def run(*arguments: str) -> None:
    """Run a module in the environment, and stop if it fails."""
    if status := subprocess.run([PYTHON, "-m", *arguments], cwd=ROOT, check=False).returncode:
        sys.exit(status)


def succeeds(*arguments: str) -> bool:
    command = [str(PYTHON), *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, check=False).returncode == 0


def set_up(extras: str = "") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036  (this script runs before pip can check)
        sys.exit("grs-rl needs Python 3.11 or newer")
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True)
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"installed{extras}.txt"
    if not stamp.exists() or stamp.read_text() != wanted:
        print("Installing into .venv, which takes a few minutes the first time.", flush=True)
        install_cpu_torch()
        run("pip", "install", "--quiet", "--editable", f".{extras}")
        stamp.write_text(wanted)
    if not succeeds("-m", "grs_rl", "fetch", "spacy", "wordnet"):
        print("The searches need data that did not download: retry `grs-rl fetch spacy wordnet`.")


def install_cpu_torch() -> None:
    """PyPI's torch for Linux brings gigabytes of CUDA, so without a GPU prefer a CPU build."""
    if sys.platform != "linux" or shutil.which("nvidia-smi") or succeeds("-c", "import torch"):
        return
    install = ("-m", "pip", "install", "--retries", "0", "--timeout", "20", f"{TORCH}+cpu")
    if not succeeds(*install):
        succeeds(*install, "--extra-index-url", CPU_WHEELS)
