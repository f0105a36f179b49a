"""Bring stored configs and run folders to format 2. `CHANGELOG.md` gives each upgrade step.

A stored file opens with a warning. What has gone is refused where it is typed, in the same words.
"""

import copy
import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

logger = logging.getLogger(__name__)

RUN_FORMAT = 2

Tree = dict[str, Any]


class Gone(NamedTuple):
    advice: str
    idle: Any = None
    """The value that did nothing, which needs no warning."""
    kind: str | None = None
    """The only kind of recipe that has lost the key."""


_OBJECTIVE = "PPO maximises the reward less the KL penalty, so put what you want in the reward"
_STEERING = "logits are not steered; for more edits, train further or use a higher level"
_TEACHERS = "distill learns from teachers.samples and teachers.searches"
_RULES = "the paraphraser learns from pairs alone"

_KEYS = {
    "ppo.credit": Gone(_OBJECTIVE, "sample"),
    "ppo.attempt_target": Gone(_OBJECTIVE),
    "ppo.settling": Gone(_OBJECTIVE),
    "ppo.entropy_target": Gone(_OBJECTIVE),
    "ppo.bonus_rate": Gone(_OBJECTIVE, 0.01),
    **{f"{part}copy_bonus": Gone(_STEERING, 0) for part in ("", "ppo.", "teachers.")},
    **{f"{part}known_swaps": Gone(_STEERING, False) for part in ("", "ppo.", "teachers.")},
    "drop_brackets": Gone("a bracket may hold a fact, so no rule drops it", False),
    "teachers.rules": Gone(_TEACHERS, False),
    "teachers.drafts": Gone(_TEACHERS, False),
    "data.rounds": Gone(_TEACHERS, [], "distill"),
    "data.cuts": Gone(_TEACHERS, []),
    "data.drafted": Gone(_TEACHERS, 0),
    "data.least_uses": Gone(_TEACHERS, 0),
    "data.wordings": Gone("the judge learns from data.rounds", 0),
    "data.sentences": Gone(_RULES, None, "paraphraser"),
    "data.rule_sentences": Gone(_RULES, 0, "paraphraser"),
    "data.substitution_model": Gone(_RULES),
}
_EXPERT_KEYS = {
    "weight": "a reward is a product, so give the expert its share of the weights as its power",
    "worst_sentence": "use the kind kept_acceptability",
}
_SUCCESSORS = {
    "guarded": "judged",
    "guarded-strict": "judged-strict",
    "guided": "judged-search",
    "first-policy": "policy",
    "ppo-shipped": "ppo",
    "student": "distill",  # The recipe. The system stays, and its weights are in RETIRED_MODELS.
    "easier_words": "ease",
    "open": "domains",
}
RETIRED_MODELS = {"first_policy": "policy", "student": "paraphraser"}
_RETIRED_ROUNDS = ("drafts", "cuts")
_MEANING_CHECKS = frozenset(
    """well_formed no_repetition real_words nothing_invented nothing_lost nothing_cut known_swaps
    no_opposites same_grammar same_logic same_roles same_limits same_articles same_quotes stand_ins
    coverage support""".split()  # noqa: SIM905
)
_NOT_OF_MEANING = ("ease", "simplicity", "acceptability")
RENAMED_KEYS = {"faithfulness": "soundness"}
"""A `null` is spent before a file is migrated, so it has to find the new name itself."""
RENAMED_EXPERT = "the expert 'faithfulness' of 'judged' no longer exists: use 'soundness'"
_NEW_CHECKS = "the guards and the judge of the reward 'judged' check meaning"
_GUARDED_TOO = ("length_ratio", "rewriting", "easier_words", "longest_sentence", "compression")
_GUARDED_NAMES = {*_MEANING_CHECKS, *_GUARDED_TOO, "meaning", "entailment", "simplicity"}


def successor(name: str) -> str | None:
    """Of a preset, a kind of expert or a corpus that has gone."""
    return _SUCCESSORS.get(name.lower())


def about_name(name: str) -> str | None:
    if name in _MEANING_CHECKS:
        return _no_more(name, _NEW_CHECKS)
    return _no_more(name, f"use '{new}'") if (new := successor(name)) else None


def about_model(name: str) -> str:
    return _no_more(name, f"use '{RETIRED_MODELS[name]}' as the model")


def about_key(path: str, kind: str | None) -> str | None:
    if "experts." in path and (advice := _EXPERT_KEYS.get(path.rpartition(".")[2])):
        return _no_more(path, advice)
    gone = _KEYS.get(path)
    return _no_more(path, gone.advice) if gone and gone.kind in (None, kind) else None


def migrated(tree: Tree, judged: Callable[[], Tree]) -> tuple[Tree, list[str]]:
    """A system, a recipe or a reward in today's keys, and what had to change for that."""
    tree = copy.deepcopy(tree)
    reward = _section(tree, "reward") or tree
    return tree, [*_keys(tree), *_names(tree), *_experts(_section(reward, "experts"), judged)]


def warn_once(path: Path, message: str) -> None:
    """A command reads a config several times."""
    _warn(path.resolve(), path.stat().st_mtime_ns, message)


def warn_if_steered(folder: Path) -> None:
    """Weights are used without their recipe, so one that cannot be read is no obstacle."""
    for path in (folder / "config.yaml", folder / "steering.json"):
        with suppress(OSError, yaml.YAMLError, AttributeError, TypeError):
            stored = yaml.safe_load(path.read_bytes())
            if stored.get("ppo", stored).get("copy_bonus", 0) < 0:
                warn_once(path, "it was trained with steering, which is gone, so it will edit less")


@cache
def _warn(path: Path, written: int, message: str) -> None:
    logger.warning("%s: %s", path, message)


def _no_more(name: str, advice: str) -> str:
    return f"'{name}' no longer exists: {advice}"


def _section(tree: Tree, key: str) -> Tree:
    return found if isinstance(found := tree.get(key), dict) else {}


def _keys(tree: Tree) -> Iterator[str]:
    for path, gone in _KEYS.items():
        part, _, key = path.rpartition(".")
        section = _section(tree, part) if part else tree
        if gone.kind in (None, tree.get("kind")) and section.pop(key, gone.idle) != gone.idle:
            yield _no_more(path, gone.advice)


def _names(tree: Tree) -> Iterator[str]:
    if (model := str(tree.get("model"))) in RETIRED_MODELS:
        tree["model"] = RETIRED_MODELS[model]
        yield about_model(model)
    if (data := _section(tree, "data")).get("corpus") == "open":
        data["corpus"] = _SUCCESSORS["open"]
        if not data.get("input"):
            yield str(about_name("open"))
    for name in _RETIRED_ROUNDS if isinstance(data.get("rounds"), list) else ():
        if name in data["rounds"]:
            data["rounds"].remove(name)
            yield _no_more(name, "the judge learns from rounds of mended rewrites")
    if isinstance(found := _section(tree, "teachers").get("searches"), list) and "guided" in found:
        found[found.index("guided")] = _SUCCESSORS["guided"]
        yield str(about_name("guided"))


def _experts(experts: Tree, judged: Callable[[], Tree]) -> Iterator[str]:
    if "soundness" in experts and "kind" not in (own := _section(experts, "faithfulness")) and own:
        experts["soundness"] |= experts.pop("faithfulness")  # It adjusted `judged`'s expert.
        yield RENAMED_EXPERT
    terms = {name: term for name, term in experts.items() if isinstance(term, dict)}
    # One with no kind adjusted an expert of `guarded`, which the file extended.
    gone = [
        name
        for name, term in terms.items()
        if str(term.get("kind")) in _MEANING_CHECKS
        or ("kind" not in term and name in _GUARDED_NAMES)
    ]
    if gone:
        kept = {name: term for name, term in experts.items() if name not in gone}
        checks = {n: term for n, term in judged().items() if n not in _NOT_OF_MEANING}
        experts.clear()
        experts.update(checks | kept)
        yield f"the experts {', '.join(gone)} no longer exist: {_NEW_CHECKS}"
    weights = {name: term.pop("weight", None) for name, term in terms.items()}
    weights = {name: weight for name, weight in weights.items() if weight and name not in gone}
    for name, term in terms.items():
        if name in weights:
            term["power"] = term.get("power", 1) * weights[name] / sum(weights.values())
            yield _no_more(f"{name}.weight", _EXPERT_KEYS["weight"])
        if term.pop("worst_sentence", False):
            term["kind"] = "kept_acceptability"
            yield _no_more(f"{name}.worst_sentence", _EXPERT_KEYS["worst_sentence"])
        if term.get("kind") == "easier_words":
            term["kind"] = _SUCCESSORS["easier_words"]
            yield str(about_name("easier_words"))
