"""Training examples. Those that ship are in `files/`, each with its card."""

from pathlib import Path

FILES = Path(__file__).with_name("files")
