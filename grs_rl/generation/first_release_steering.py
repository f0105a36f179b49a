"""Make a rewrite follow its source more closely, or less, while it is being written.

This stays because stored configs and run folders set `copy_bonus` and `known_swaps`.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from grs_rl.config.systems import Steered
from rewards.first_release import facts
from rewards.first_release.omissions import LIGHT_WORDS
from rewards.first_release.swaps import is_seldom_noun, swaps
from rewards.guards.kept_words import uses
from rewards.text import FUNCTION_WORDS, WORD, plain_words, zipf

Nudges = dict[int, dict[int, float]]
"""The token just written -> a next token -> what to add to its logit."""

_INSIST = 10.0
_REPLACE, _REPHRASE, _FAVOUR = 2.0, 1.0, -0.5
_POINTERS = frozenset("all any both each other his her its their your our".split())  # noqa: SIM905


@dataclass(frozen=True)
class Steering:
    copy_bonus: float = 0.0
    """In nats, for going on with the source's next ordinary word. Below 0, it asks for edits."""
    known_swaps: bool = False
    """Ask for edits only where the guard of that name could accept one."""
    keep: Sequence[str] = ()

    @classmethod
    def of(cls, config: Steered, keep: Sequence[str] = ()) -> "Steering":
        return cls(config.copy_bonus, config.known_swaps, keep)

    def nudges(self, tokenizer: Any, text: str, previous: int) -> Nudges:
        """`previous` is the token after which a rewrite begins."""
        if not (self.copy_bonus or self.keep):
            return {}
        encoded = tokenizer(text, add_special_tokens=False, return_offsets_mapping=True)
        ordinary = {m.start(): m[0] for m in WORD.finditer(text) if m[0].islower()}
        kept = [span for term in self.keep for span in uses(term, text)]
        nudges: Nudges = defaultdict(dict)
        for token, (start, end) in zip(encoded.input_ids, encoded.offset_mapping, strict=True):
            word = next((ordinary[at] for at in range(start, end) if at in ordinary), None)
            if any(start < last and first < end for first, last in kept):
                nudges[previous][token] = _INSIST
            elif self.copy_bonus > 0 or (word and not self.known_swaps):
                nudges[previous].setdefault(token, self.copy_bonus)
            elif word:
                for each, share in push_shares(word, text).items():
                    first = token if each == word else _first_token(tokenizer, each)
                    nudges[previous].setdefault(first, share * self.copy_bonus)
            previous = token
        return dict(nudges)


UNSTEERED = Steering()


def push_shares(word: str, text: str) -> dict[str, float]:
    """Where `word` comes next, the multiple of a push for edits that it and its stand-ins get.

    A word with nothing safe to put in its place is favoured, since a push could only lose it.
    """
    if facts.is_logical(word):
        return {}
    if word in FUNCTION_WORDS:
        return {word: _FAVOUR if word in _POINTERS else _REPHRASE}
    own = plain_words(text)
    easier = [
        new
        for new in swaps(word).close
        if zipf(new) > zipf(word) and new not in FUNCTION_WORDS and new not in own
    ]
    if easier or (word in LIGHT_WORDS and is_seldom_noun(word)):
        return {word: _REPLACE} | dict.fromkeys(easier, _FAVOUR)
    return {word: _REPHRASE if is_seldom_noun(word) and facts.is_statement(text) else _FAVOUR}


def _first_token(tokenizer: Any, word: str) -> int:
    return int(tokenizer(f" {word}", add_special_tokens=False).input_ids[0])
