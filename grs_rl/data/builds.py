"""The corpora that are made from public sources, and how each is made."""

import hashlib
import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path

from grs_rl.data import domains, wiki
from grs_rl.data.downloads import Archive, cache_dir, checksums, download_members
from grs_rl.data.overlap import held_out
from grs_rl.errors import UsageError
from grs_rl.storage.files import write_atomically

logger = logging.getLogger(__name__)

_LAW = Archive(
    "JoshData/dc-code-prototype",
    "9ab8b0faf7eb2d35c0fe64ea6c3c30ef530af74c",
    r"Title-(4|7|28|42|51)/(.*/)?\d[^/]*\.xml",
    "219325e23586804de0c5a84537a39e53539f81b8a9d80a2037a2247b0ee7c629",
)
_TERMS = Archive(
    "github/site-policy",
    "12992597c5d9d8cfc006693c54b9609d9993bc99",
    r"Policies/.*\.md",
    "ae77d1ed1c761aeaba7879cdcb5500916a01c698cfb01d7230219fbc9179fb82",
)
# Subset 5 has lost its apostrophes and dashes. Subsets 10 to 12 are under MedlinePlus's copyright.
_MEDICAL = Archive(
    "abachaa/MedQuAD",
    "577bd37b96c02d1833b2c9eed2de9f96964e96cb",
    r"[1-46-9]_[^/]*/.*\.xml",
    "b0cbe8b3f68d03dcd0fdc5a0ba55bf228ba6c991e7098092d0ac8e3c2a2a0eb8",
)


def _domain(archive: Archive, sentences: Callable[[list[bytes]], list[str]]) -> list[str]:
    return [found for found in sentences(download_members(archive)) if found not in held_out()]


BUILDERS: dict[str, Callable[[], list[str]]] = {
    "domains/law.txt": lambda: _domain(_LAW, domains.law),
    "domains/terms.txt": lambda: _domain(_TERMS, domains.terms),
    "domains/medical.txt": lambda: _domain(_MEDICAL, domains.medical),
    "wiki/complex.txt": partial(wiki.side, "complex"),
    "wiki/simple.txt": partial(wiki.side, "simple"),
}
"""What gives a file's lines, by the file's path in the data folder."""


def edition() -> str:
    """Changes whenever a release changes what any built corpus holds."""
    pins = "".join(checksums()[name] for name in sorted(BUILDERS))
    return hashlib.sha256(pins.encode()).hexdigest()[:8]


def build(name: str) -> Path:
    logger.info("building %s from its public sources", name)
    text, target = "".join(f"{line}\n" for line in BUILDERS[name]()), cache_dir() / name
    # The sources were checked, so the fault would be ours, and a refusal would leave no way on.
    if hashlib.sha256(text.encode()).hexdigest() != checksums().get(name):
        logger.warning("%s came out with another checksum, so results may differ from ours", name)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(target, text)
    except OSError as error:
        raise UsageError(f"cannot write {target}: {error.strerror}") from None
    return target
