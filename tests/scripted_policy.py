"""A policy with the real net, whose writer and judge follow tables."""

import re
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import patch

from grs_rl.systems.assembly import build_system, system_config
from grs_rl.systems.policy import Policy
from grs_rl.systems.safety import SafetyNet, net_guards
from grs_rl.systems.variants import Variants

BEST = {
    "commence": "start",
    "prior to": "before",
    "purchase": "buy",
    "approximately": "about",
    "retain": "drop",
}
BEAMS = [BEST, BEST | {"commence": "begin", "purchase": "get"}, BEST | {"40": "14"}]
RISKS = {"buy": 0.27, "drop": 0.5}
LEVELS = "judge.levels={light: 0.1, medium: 0.3, strong: 0.6}"


class Writer:
    max_tokens = 60

    def __init__(self):
        self.prompts = []

    def fits(self, texts):
        return [len(text.split()) <= self.max_tokens for text in texts]

    def best(self, texts, beams):
        self.prompts += texts
        sources = [re.sub(r"^<\w+> ", "", text) for text in texts]
        return [[swapped(source, swaps) for swaps in BEAMS[:beams]] for source in sources]


def swapped(text, swaps):
    return re.sub(rf"\b(?:{'|'.join(swaps)})\b", lambda found: swaps[found[0]], text)


def judge(revisions):
    return [
        each.keeping(replace(edit, risk=RISKS.get(edit.new, 0.02)) for edit in each.edits)
        for each in revisions
    ]


def scripted_variants(*overrides, marks=None, writer=None):
    config = system_config("policy", [LEVELS, *overrides])
    checkpoint = SimpleNamespace(traits=SimpleNamespace(marks=marks or {}))

    def build(own):
        return Policy(writer or Writer(), SafetyNet(net_guards(), own.keep_words, judge, 0.3))

    with (
        patch("grs_rl.systems.policy_assembly.build_policy", build),
        patch("grs_rl.systems.policy_assembly.resolve", lambda _: checkpoint),
    ):
        return Variants(config, build_system(config))
