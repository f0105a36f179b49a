"""Download from GitHub at pinned commits, and check what arrives."""

import hashlib
import re
import tarfile
import tempfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import quote

import pooch

from grs_rl.errors import UsageError
from grs_rl.storage.files import digest_of

_FILES = "https://raw.githubusercontent.com"
_ARCHIVES = "https://github.com"

_EASSE_DATA = "feralvam/easse/6a4352ec299ed03fda8ee45445ca43d9c7673e89/easse/resources/data"
_EASSE = f"{_EASSE_DATA}/test_sets"
_SWORDS = "p-lambda/swords/04ca75370d0ce098a7f4db68240fc8e79a4f7b3b/assets"
_HOMES = {
    "asset": "facebookresearch/asset/9d659040d0d8942dbc4cd65cf357563b43fd9ab4/dataset",
    "turkcorpus": f"{_EASSE}/turkcorpus",
    "plaba": "HECTA-UoM/PLABA-MU/a462ba40e713d5c243bccd3430cd429e23a6961c",
    "ratings": "Yao-Dou/LENS/8fa5b149f099f0c75563ee8344a2411b0bffbc37/data",
    "cola": "nyu-mll/CoLA-baselines/dd095d3646ed05a315280aaa8ed4ec84ba435b3e"
    "/acceptability_corpus/cola_public/raw",
    "cwi": "sheffieldnlp/cwi/0b9b4f6819c7e7505949064ac657d77374618a8e/data/raw/english",
    "onestop": "nishkalavallabhi/OneStopEnglishCorpus/37f8db3945cd2f3cc0caafe45674147b224349be",
    "swords": f"{_SWORDS}/parsed",
    "coinco": f"{_SWORDS}/public/raw/data/coinco",
    "sources/turkcorpus": f"{_EASSE}/turkcorpus/legacy",
    "sources/pwkp": f"{_EASSE}/pwkp",
    "sources/kauchak": "Blackzxy/text_simplification/90a1db49914cc06c66424c3e66f046383ec05ad9"
    "/resources/datasets",
    "sources/simsum": "epfml/easy-summary/6aae8327fa9c97b4f3a0ef172c5b9161586cc3c4"
    "/SimSum/data/wiki_doc",
}
"""Repository, commit and folder, by the folder's name in the cache."""

_COLLECTED = f"{_EASSE_DATA}/system_outputs/turkcorpus/test"
_MUSS = "facebookresearch/muss/7a8d6f63a62f5ec8d340d7ce71058111adaf6b01/muss_system_outputs/en"
_OUTPUTS = {
    "access": f"{_COLLECTED}/ACCESS",
    "btrlts": f"{_COLLECTED}/BTRLTS",
    "dress-ls": f"{_COLLECTED}/Dress-Ls",
    "edit-unsup-ts": f"{_COLLECTED}/RM+EX+LS+RO",
    "editnts": f"{_COLLECTED}/EditNTS",
    "hybrid": f"{_COLLECTED}/Hybrid",
    "unts": f"{_COLLECTED}/UNTS",
    "muss-unsupervised": f"{_MUSS}/asset/test/muss_bart_access_mined/25589237.pred",
    "muss-unsupervised-turkcorpus": f"{_MUSS}/turkcorpus/test/muss_bart_access_mined/25589235.pred",
    "gpt-4o": "achernodub/apio/0074f731a3d4be952388481bb12a42218bb8db0b/outputs"
    "/gpt-4o_text_simplification/evaluated_prompts_test"
    "/03_24_16-15-44_optimized_3_gpt-4o_49.47.txt",
}
"""Repository, commit and path of each file in `published_outputs/`, by its stem."""


class DownloadError(UsageError):
    """A public file did not arrive, or is not the one that was pinned."""


@dataclass(frozen=True)
class Archive:
    """Many files of one commit."""

    repository: str
    commit: str
    pattern: str
    """Matches the paths of the files that we use."""
    checksum: str
    """Their `contents_checksum`, because GitHub does not keep an archive's own bytes stable."""


def cache_dir() -> Path:
    return Path(pooch.os_cache("grs-rl"))


@cache
def checksums() -> dict[str, str]:
    """SHA-256 of every file that we download or build, by its path in the data folder."""
    lines = Path(__file__).with_name("checksums.txt").read_text(encoding="utf-8").splitlines()
    return {name: digest for digest, name in (line.split("  ", 1) for line in lines)}


def pinned_under(*prefixes: str) -> list[str]:
    return [name for name in checksums() if name.startswith(prefixes)]


def is_intact(name: str, path: Path) -> bool:
    return path.is_file() and digest_of(path) == checksums().get(name)


def url_of(name: str) -> str:
    if name.startswith("published_outputs/"):
        return f"{_FILES}/{quote(_OUTPUTS[Path(name).stem])}"
    [folder] = (folder for folder in _HOMES if name.startswith(f"{folder}/"))
    return f"{_FILES}/{_HOMES[folder]}{quote(name.removeprefix(folder))}"


def download(name: str) -> Path:
    """The pinned file in the cache. A copy that is already there is checked, not trusted."""
    return retrieve(name, url_of(name), checksums()[name], cache_dir() / name)


def download_members(archive: Archive) -> list[bytes]:
    """The files' contents, in the order of their paths. The archive is never unpacked or kept."""
    url = f"{_ARCHIVES}/{archive.repository}/archive/{archive.commit}.tar.gz"
    with tempfile.TemporaryDirectory() as scratch:
        path = retrieve(archive.repository, url, None, Path(scratch, "archive.tar.gz"))
        try:
            members = _read_members(path, archive.pattern)
        except (tarfile.TarError, EOFError, OSError, zlib.error):
            raise DownloadError(f"the download of {archive.repository} is damaged") from None
    if contents_checksum(members) != archive.checksum:
        raise DownloadError(f"the download of {archive.repository} has the wrong checksum")
    return [members[name] for name in sorted(members)]


def contents_checksum(members: Mapping[str, bytes]) -> str:
    """SHA-256 of what `sha256sum` prints for the files, in the order of their paths."""
    lines = (f"{hashlib.sha256(members[name]).hexdigest()}  {name}\n" for name in sorted(members))
    return hashlib.sha256("".join(lines).encode()).hexdigest()


def _read_members(path: Path, pattern: str) -> dict[str, bytes]:
    members = {}
    with tarfile.open(path, "r:gz") as tar:
        for member in tar:
            name = member.name.partition("/")[2]  # GitHub adds a top folder.
            if (
                member.isfile()
                and re.fullmatch(pattern, name)
                and (file := tar.extractfile(member))
            ):
                members[name] = file.read()
    return members


def retrieve(name: str, url: str, checksum: str | None, target: Path) -> Path:
    import requests

    pooch.get_logger().setLevel("WARNING")
    try:
        pooch.retrieve(url, checksum, fname=target.name, path=target.parent, downloader=_get)
    except requests.RequestException as error:
        answer = error.response
        status = "" if answer is None else f" (HTTP {answer.status_code} {answer.reason})"
        raise DownloadError(f"cannot download {name} from {url}{status}") from None
    except OSError as error:
        raise UsageError(f"cannot write {target}: {error.strerror}") from None
    except ValueError:
        raise DownloadError(f"the download of {name} has the wrong checksum") from None
    return target


def _get(url: str, file: str, _: object) -> None:
    """A busy server gets two minutes in all, unless it says how long to wait."""
    from requests import Session
    from requests.adapters import HTTPAdapter
    from urllib3 import Retry

    retry = Retry(
        total=6,
        connect=0,
        read=0,
        other=0,
        status_forcelist=(429, 500, 502, 503, 504),
        backoff_factor=2,
        retry_after_max=300,
        raise_on_status=False,
    )
    with Session() as session:
        session.mount(url, HTTPAdapter(max_retries=retry))
        with session.get(url, stream=True, timeout=30) as response, Path(file).open("wb") as out:
            response.raise_for_status()
            out.writelines(response.iter_content(2**16))
