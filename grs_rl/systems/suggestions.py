"""Other rewrites of a sentence, for a person to choose from. No reward ranks them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from grs_rl.systems.policy import Policy
from grs_rl.systems.result import Result, Simplifier
from grs_rl.systems.variants import Variant
from rewards.alignment import align

_BEAMS = 4
MOST_SUGGESTIONS = 2 * (_BEAMS + 1)
"""The system's own rewrite and each beam, both as the net leaves it and whole."""


def suggester(variant: Variant) -> Simplifier:
    """It takes copies of one sentence, and gives another rewrite for each while it has any.

    So whatever wraps a simplifier, such as a glossary or a document, applies to suggestions too.
    One has `rejected` only if it holds edits that the net would take back.
    """
    return replace(variant, bare=partial(_one_each, variant.bare))


def _one_each(system: Simplifier, copies: Sequence[str]) -> list[Result]:
    source = copies[0]
    if isinstance(system, Policy):
        found = _rewrites(system, source)
    else:
        found = [replace(result, rejected=()) for result in system([source])]
    return [*found, *[Result(source, source)] * len(copies)][: len(copies)]


def _rewrites(policy: Policy, source: str) -> list[Result]:
    """Those that the net passes, likeliest first, and then those that it holds back."""
    prompts = [policy.mark + source]
    if not all(policy.writer.fits(prompts)):
        return []
    written = [policy.writer.best(prompts, beams)[0] for beams in (policy.beams, _BEAMS)]
    texts = [text for text in dict.fromkeys([*written[0][:1], *written[1]]) if text]
    verdicts = policy.net([source] * len(texts), texts)
    safe = [Result(source, each.kept.text, edits=each.kept.edits) for each in verdicts]
    held = {align(source, t): v.reasons for t, v in zip(texts, verdicts, strict=True) if v.reasons}
    judged = policy.net.judge(list(held)) if policy.net.judge and held else list(held)
    return safe + [
        Result(source, whole.text, rejected=reasons, edits=(read or whole).edits)
        for (whole, reasons), read in zip(held.items(), judged, strict=True)
    ]
