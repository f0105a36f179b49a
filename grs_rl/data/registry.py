"""Find a corpus file: in the data folder, then in the cache, then at its public home."""

import os
from functools import cache
from pathlib import Path
from urllib.parse import quote

import pooch

from grs_rl.errors import UsageError

DATA_VARIABLE = "GRS_RL_DATA"

_GITHUB = "https://raw.githubusercontent.com"
_HOMES = {
    "asset": f"{_GITHUB}/facebookresearch/asset/9d659040d0d8942dbc4cd65cf357563b43fd9ab4/dataset",
    "turkcorpus": f"{_GITHUB}/feralvam/easse/6a4352ec299ed03fda8ee45445ca43d9c7673e89"
    "/easse/resources/data/test_sets/turkcorpus",
    "cola": f"{_GITHUB}/nyu-mll/CoLA-baselines/master/acceptability_corpus/cola_public/raw",
    "cwi": f"{_GITHUB}/sheffieldnlp/cwi/master/data/raw/english",
    "onestop": f"{_GITHUB}/nishkalavallabhi/OneStopEnglishCorpus/master",
}


def cache_dir() -> Path:
    return Path(pooch.os_cache("grs-rl"))


def data_dirs() -> list[Path]:
    """Where corpora are looked up, in order."""
    named = os.environ.get(DATA_VARIABLE)
    if named and not Path(named).expanduser().is_dir():
        raise UsageError(f"the data folder {named} does not exist")
    return [Path(named).expanduser(), cache_dir()] if named else [cache_dir()]


@cache
def checksums() -> dict[str, str]:
    """SHA-256 of every file that has a public home, by its path in the data folder."""
    lines = Path(__file__).with_name("checksums.txt").read_text(encoding="utf-8").splitlines()
    return {name: digest for digest, name in (line.split("  ", 1) for line in lines)}


def locate(name: str) -> Path:
    for folder in data_dirs():
        if (folder / name).is_file():
            return folder / name
    advice = f"put it in a folder named by --data-dir or {DATA_VARIABLE}"
    if name not in checksums():
        raise UsageError(f"{name} has no public download: {advice}, or give your own files")
    corpus, _, rest = name.partition("/")
    url, target = f"{_HOMES[corpus]}/{quote(rest)}", cache_dir() / name
    pooch.get_logger().setLevel("WARNING")
    try:
        pooch.retrieve(url, checksums()[name], fname=target.name, path=target.parent)
    except OSError:
        raise UsageError(f"cannot download {name} from {url}; {advice}") from None
    except ValueError:
        raise UsageError(f"the download of {name} has the wrong checksum; {advice}") from None
    return target
