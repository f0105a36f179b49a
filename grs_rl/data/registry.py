"""Find a corpus file: in the data folder, then in the cache, or else download or build it."""

import os
from pathlib import Path

from grs_rl.data.builds import BUILDERS, build
from grs_rl.data.downloads import DownloadError, cache_dir, checksums, download
from grs_rl.errors import UsageError

DATA_VARIABLE = "GRS_RL_DATA"


def data_dirs() -> list[Path]:
    """Where corpora are looked up, in order."""
    named = os.environ.get(DATA_VARIABLE)
    if named and not Path(named).expanduser().is_dir():
        raise UsageError(f"the data folder {named} does not exist")
    return [Path(named).expanduser(), cache_dir()] if named else [cache_dir()]


def locate(name: str) -> Path:
    for folder in data_dirs():
        if (folder / name).is_file():
            return folder / name
    return _obtain(name)


def _obtain(name: str) -> Path:
    place = f"in a folder named by --data-dir or {DATA_VARIABLE}"
    if name not in BUILDERS and name not in checksums():
        raise UsageError(f"{name} has no public download: put it {place}, or give your own files")
    try:
        return build(name) if name in BUILDERS else download(name)
    except DownloadError as error:
        raise UsageError(f"{error}; try again, or put {name} {place}") from None
