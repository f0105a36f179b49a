"""Settings that adjust `guarded` without naming it, as they could while it was the default."""

import logging
from collections.abc import Callable, Mapping
from typing import Any

logger = logging.getLogger(__name__)

Experts = Mapping[str, Any]


def adjusted_experts(
    current: Experts, changes: Experts, preset: Callable[[str], Experts]
) -> Experts:
    """The experts that `changes` are meant for: the current ones, or else `guarded`'s."""
    if "faithfulness" not in current:
        return current
    guarded = preset("guarded")
    judged = preset("judged-strict" if "soundness" in current else "judged")
    named = [n for n, c in changes.items() if n in guarded and _is_absent(current.get(n), c)]
    if not named:
        return current
    logger.warning("using the reward `guarded`, because `judged` has no such '%s'", named[0])
    experts = {name: own for name, own in guarded.items() if name in current or name not in judged}
    for name, own in current.items():
        if name not in judged:
            experts[name] = own
        elif name in guarded:
            experts[name] |= {k: value for k, value in own.items() if value != judged[name].get(k)}
    return experts


def _is_absent(expert: Any, change: Any) -> bool:
    """A change that gives a `kind` brings its own expert."""
    keys = change if isinstance(change, dict) else {}
    return "kind" not in keys and (expert is None or "worst_sentence" in keys)
