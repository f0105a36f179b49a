"""`grs-rl fetch`: each resource from its makers, or else from a package registry that has it."""

import importlib.util
import logging
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

import pooch

from grs_rl.data.downloads import cache_dir, retrieve
from grs_rl.data.registry import fetch_corpora
from grs_rl.data.wordnet import find_wordnet
from grs_rl.errors import UsageError, first_line
from grs_rl.models.parsers import SPACY_MODEL

logger = logging.getLogger(__name__)

_WORDNET = "https://wordnetcode.princeton.edu/3.0/WNdb-3.0.tar.gz"
_WORDNET_SHA256 = "658b1ba191f5f98c2e9bae3e25c186013158f30ef779f191d2a44e5d25046dc8"

Route = Callable[[Path], None]
"""Installs a resource, given a scratch folder."""


def run(arguments: Namespace) -> None:
    if "spacy" in arguments.resources and not importlib.util.find_spec(SPACY_MODEL):
        _try(SPACY_MODEL, {"spaCy's releases": _spacy_download, "conda-forge": _spacy_from_conda})
    if "wordnet" in arguments.resources and not find_wordnet():
        _try("WordNet", {"Princeton": _wordnet_download, "Debian": _wordnet_from_debian})
    if "corpora" in arguments.resources:
        fetch_corpora()


def _try(name: str, routes: dict[str, Route]) -> None:
    failures = []
    for origin, route in routes.items():
        logger.info("getting %s from %s", name, origin)
        try:
            with tempfile.TemporaryDirectory() as scratch:
                route(Path(scratch))
            return
        except subprocess.CalledProcessError as error:
            said = error.stderr.decode(errors="replace").strip() or str(error)
            failures.append(f"{origin} ({said.splitlines()[-1]})")
        except (OSError, ValueError) as error:
            failures.append(f"{origin} ({first_line(error)})")
    raise UsageError(f"cannot get {name} from {' or '.join(failures)}")


def _call(*command: str | Path, cwd: Path) -> None:
    quiet = os.environ | {"PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    subprocess.run(command, check=True, cwd=cwd, env=quiet, capture_output=True)


def _spacy_download(scratch: Path) -> None:
    _call(sys.executable, "-m", "spacy", "download", SPACY_MODEL, cwd=scratch)


def _spacy_from_conda(scratch: Path) -> None:
    tool = shutil.which("micromamba") or shutil.which("mamba") or "conda"
    options = ("-y", "--override-channels", "-c", "conda-forge", "--no-deps")
    _call(
        tool, "create", "-p", scratch / "env", *options, f"spacy-model-{SPACY_MODEL}", cwd=scratch
    )
    for info in scratch.rglob(f"{SPACY_MODEL}-*.dist-info"):
        for folder in (info, info.with_name(SPACY_MODEL)):
            target = Path(sysconfig.get_path("purelib"), folder.name)
            shutil.copytree(folder, target, dirs_exist_ok=True)
        return
    raise FileNotFoundError(SPACY_MODEL)


def _wordnet_download(scratch: Path) -> None:
    archive = retrieve("WordNet", _WORDNET, _WORDNET_SHA256, scratch / "wordnet.tar.gz")
    pooch.Untar(extract_dir="files")(str(archive), "download", None)
    _keep_wordnet(scratch)


def _wordnet_from_debian(scratch: Path) -> None:
    """With package lists of its own, this needs no root and changes nothing on the system."""
    (scratch / "lists" / "partial").mkdir(parents=True)
    private = ("-o", f"Dir::State::Lists={scratch / 'lists'}", "-o", f"Dir::Cache={scratch}")
    _call("apt-get", *private, "update", cwd=scratch)
    _call("apt-get", *private, "download", "wordnet-base", cwd=scratch)
    _call("dpkg", "--extract", *scratch.glob("*.deb"), "files", cwd=scratch)
    _keep_wordnet(scratch)


def _keep_wordnet(scratch: Path) -> None:
    [index] = (scratch / "files").rglob("index.noun")
    shutil.copytree(index.parent, cache_dir() / "wordnet", dirs_exist_ok=True)
