"""One loaded system at any level and under any glossary, on one copy of its weights."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import get_args

from grs_rl.config.systems import Level, ModelSystem, System
from grs_rl.data.glossary import Glossary, is_bundled, read_glossary
from grs_rl.errors import UsageError
from grs_rl.systems.assembly import under_glossary
from grs_rl.systems.glossary import HouseStyle
from grs_rl.systems.glossary_terms import Terms
from grs_rl.systems.policy import Policy
from grs_rl.systems.policy_assembly import at_level, has_levels
from grs_rl.systems.result import Result, Simplifier
from rewards.edits import Revision
from rewards.guards.kept_words import lost_terms

NO_GLOSSARY = "none"

_REMEMBERED_GLOSSARIES = 8

_Style = tuple[HouseStyle | None, Sequence[str]]
"""A glossary's replacements, and the terms that it keeps."""


@dataclass(frozen=True)
class Variant:
    bare: Simplifier
    style: HouseStyle | None = None

    def __call__(self, sentences: Sequence[str]) -> list[Result]:
        system = replace(self.style, system=self.bare) if self.style else self.bare
        return system(sentences)

    @property
    def required(self) -> Terms | None:
        """Those of a user's own glossary. The bundled one only proposes."""
        return self.style.terms if self.style and self.style.judge is None else None


class Variants:
    def __init__(self, config: System, system: Simplifier) -> None:
        """`system` is what `build_system` gave for the config."""
        style = system if isinstance(system, HouseStyle) else None
        self._config, self._bare = config, style.system if style else system
        self._own: _Style = (style, read_glossary(config.glossary).keep if config.glossary else ())
        self._styled, self._styling = lru_cache(_REMEMBERED_GLOSSARIES)(self._style), Lock()
        self.glossary = Path(config.glossary).name if config.glossary else None
        self.level = config.level if isinstance(config, ModelSystem) else None
        self.levels = _at_each_level(config, self._bare)

    def __call__(self, level: Level | None = None, glossary: str | None = None) -> Variant:
        """`glossary` is "plain", "none" or the text of a table, and never the name of a file.

        What is not given is as in the config.
        """
        if level not in (None, self.level, *self.levels):
            raise UsageError("level: this system has no levels")
        bare = self.levels.get(level, self._bare) if level else self._bare
        if glossary is None:
            style, keep = self._own
        else:
            with self._styling:
                style, keep = self._styled(glossary)
        if not isinstance(bare, Policy):
            return Variant(partial(_keeping, keep, bare) if keep else bare, style)
        if style and bare.net.judge:
            style = replace(style, max_risk=bare.net.max_risk)
        net = replace(bare.net, keep=(*self._config.keep_words, *keep))
        return Variant(replace(bare, net=net), style)

    def _style(self, given: str) -> _Style:
        if given == NO_GLOSSARY:
            return None, ()
        if is_bundled(given) and is_bundled(self._config.glossary or ""):
            return self._own
        glossary = read_glossary(given) if is_bundled(given) else _read_table(given)
        return under_glossary(self._bare, self._config, glossary, is_bundled(given)), glossary.keep


def _at_each_level(config: System, system: Simplifier) -> dict[Level, Simplifier]:
    if not (isinstance(config, ModelSystem) and isinstance(system, Policy)):
        return {}
    levels = get_args(Level) if has_levels(config) else ()
    return {level: at_level(system, config, level) for level in levels}


def _read_table(text: str) -> Glossary:
    """Through a file, so that it is read exactly as `--glossary` would read it."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "glossary.csv")
        path.write_bytes(text.encode())
        try:
            return read_glossary(str(path))
        except UsageError as error:
            raise UsageError(str(error).replace(str(path), "glossary")) from None


def _keeping(terms: Sequence[str], system: Simplifier, sentences: Sequence[str]) -> list[Result]:
    """For a system that has no net to hold the terms."""
    return [
        r.taking_back(
            (e for e in r.edits if lost_terms(r.source, Revision(r.source, (e,)).text, terms)),
            "keep_words",
        )
        for r in system(sentences)
    ]
