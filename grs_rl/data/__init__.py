"""Users' files and public corpora."""

from pathlib import Path

SAMPLE = Path(__file__).with_name("sample.txt")
