"""Find a corpus file: in the data folder, then in the cache, or else download or build it."""

import logging
import os
from pathlib import Path

from grs_rl.data.builds import BUILDERS, build
from grs_rl.data.downloads import DownloadError, cache_dir, checksums, download, is_intact
from grs_rl.errors import UsageError

logger = logging.getLogger(__name__)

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


def fetch_corpora() -> None:
    """Get all that the data folder lacks, and replace what is damaged or stale in the cache."""
    own = [folder for folder in data_dirs() if folder != cache_dir()]
    names = [name for name in checksums() if not name.startswith("sources/")]
    logger.info("getting %d files of corpora and test sets into %s", len(names), cache_dir())
    for name in names:
        if found := [folder / name for folder in own if (folder / name).is_file()]:
            if not is_intact(name, found[0]):
                logger.warning("%s is not the pinned file, and is used in its place", found[0])
        elif not is_intact(name, cache_dir() / name):
            _obtain(name)


def _obtain(name: str) -> Path:
    place = f"in a folder named by --data-dir or {DATA_VARIABLE}"
    if name not in BUILDERS and name not in checksums():
        raise UsageError(f"{name} has no public download: put it {place}, or give your own files")
    try:
        return build(name) if name in BUILDERS else download(name)
    except DownloadError as error:
        raise UsageError(f"{error}; try again, or put {name} {place}") from None
