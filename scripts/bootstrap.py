"""Create `.venv` and install the project in it. This needs nothing but Python."""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

TORCH = "torch==2.13.0"
CPU_WHEELS = "https://download.pytorch.org/whl/cpu"
SUPPORTED = (
    "Python 3.11 to 3.14 (CPython, not free-threaded) on 64-bit Linux with glibc 2.28 or newer, "
    "macOS 14 or newer on Apple silicon, or Windows on x86-64"
)


def run(*arguments: str) -> None:
    """Run a module in the environment, and stop if it fails."""
    if status := subprocess.run([PYTHON, "-m", *arguments], cwd=ROOT, check=False).returncode:
        sys.exit(status)


def succeeds(*arguments: str) -> bool:
    command = [str(PYTHON), *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, check=False).returncode == 0


def has_wheels() -> bool:
    """Whether torch, ONNX Runtime and spaCy are all built for this Python and this machine."""
    usual = platform.python_implementation() == "CPython" and sys.maxsize > 2**32
    if not usual or sysconfig.get_config_var("Py_GIL_DISABLED"):
        return False
    if not (3, 11) <= sys.version_info[:2] <= (3, 14):
        return False
    if platform.system() == "Darwin":
        return platform.machine() == "arm64" and numbers(platform.mac_ver()[0]) >= (14,)
    if platform.system() == "Linux":
        library, version = platform.libc_ver()
        has_glibc = library == "glibc" and numbers(version) >= (2, 28)
        return has_glibc and platform.machine() in ("x86_64", "aarch64")
    return sysconfig.get_platform() == "win-amd64"


def numbers(version: str) -> "tuple[int, ...]":
    return tuple(map(int, version.split(".")[:2]))


def set_up(extras: str = "") -> None:
    os.environ.setdefault("PIP_DISABLE_PIP_VERSION_CHECK", "1")
    is_new = not VENV.exists()
    try:
        if not PYTHON.exists():
            create()
        install(extras)
    except BaseException:
        if is_new:  # It would tie the next try to this Python.
            shutil.rmtree(VENV, ignore_errors=True)
        raise
    if not succeeds("-m", "grs_rl", "fetch", "spacy", "wordnet"):
        print("The searches need data that did not download: retry `grs-rl fetch spacy wordnet`.")


def create() -> None:
    if not has_wheels():
        here = f"Python {platform.python_version()} on {platform.platform()}"
        sys.exit(f"grs-rl's libraries have no wheels for {here}. It needs {SUPPORTED}.")
    venv.create(VENV, with_pip=True)


def install(extras: str) -> None:
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"installed{extras}.txt"
    if not stamp.exists() or stamp.read_text() != wanted:
        print("Installing into .venv, which takes a few minutes the first time.", flush=True)
        install_cpu_torch()
        run("pip", "install", "--quiet", "--editable", f".{extras}")
        stamp.write_text(wanted)


def install_cpu_torch() -> None:
    """PyPI's torch for Linux brings gigabytes of CUDA, so without a GPU prefer a CPU build."""
    if sys.platform != "linux" or shutil.which("nvidia-smi") or succeeds("-c", "import torch"):
        return
    command = ("-m", "pip", "install", "--retries", "0", "--timeout", "20", f"{TORCH}+cpu")
    if not succeeds(*command):
        succeeds(*command, "--extra-index-url", CPU_WHEELS)
