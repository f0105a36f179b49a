"""Guide a rewrite while it is being written, by adding to the logits of its next token."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import torch
from torch import Tensor

from grs_rl.config.systems import Steered
from grs_rl.generation.vocabulary import vouched_tokens
from grs_rl.models.loading import Tokenizer
from rewards import facts
from rewards.omissions import LIGHT_WORDS
from rewards.swaps import swaps
from rewards.text import FUNCTION_WORDS, WORD, plain_words, zipf

Amounts = dict[int, float]
"""A token -> what to add to its logit."""
Nudge = tuple[Tensor, Tensor]
"""Tokens and their amounts, each [nudges]. A token may come twice."""

_INSIST, _VOUCHED = 10.0, 8.0
_CLOSE, _LOOSE, _GRAMMAR = 0.7, 0.3, 0.6


@dataclass(frozen=True)
class Nudges:
    """One source's steering."""

    anywhere: Amounts = field(default_factory=dict)
    after: dict[int, Amounts] = field(default_factory=dict)
    """By the token just written."""

    def following(self, token: int) -> Nudge:
        if token not in self.after:
            return self._anywhere
        ids, amounts = _tensors(self.after[token])
        return torch.cat([self._anywhere[0], ids]), torch.cat([self._anywhere[1], amounts])

    @cached_property
    def _anywhere(self) -> Nudge:
        return _tensors(self.anywhere)


@dataclass(frozen=True)
class Steering:
    copy_bonus: float = 0.0
    """In nats, for going on with the source's next ordinary word. Below 0, it asks for edits."""
    known_swaps: bool = False
    """Write only the source's words, their listed stand-ins and the words of grammar."""
    keep: Sequence[str] = ()

    @classmethod
    def of(cls, config: Steered, keep: Sequence[str] = ()) -> "Steering":
        return cls(config.copy_bonus, config.known_swaps, keep)

    def nudges(self, tokenizer: Tokenizer, text: str, previous: int) -> Nudges:
        """`previous` is the token after which a rewrite begins."""
        vouched = vouched_tokens(tokenizer, text) if self.known_swaps else ()
        after = self._along(tokenizer, text, previous) if self.copy_bonus or self.keep else {}
        return Nudges(dict.fromkeys(vouched, _VOUCHED), after)

    def _along(self, tokenizer: Tokenizer, text: str, previous: int) -> dict[int, Amounts]:
        encoded = tokenizer(text, add_special_tokens=False, return_offsets_mapping=True)
        ordinary = {m.start(): m[0] for m in WORD.finditer(text) if m[0].islower()}
        kept = [m.span() for term in self.keep for m in re.finditer(facts.term_pattern(term), text)]
        after: dict[int, Amounts] = defaultdict(dict)
        for token, (start, end) in zip(encoded.input_ids, encoded.offset_mapping, strict=True):
            word = next((ordinary[at] for at in range(start, end) if at in ordinary), None)
            if any(start < last and first < end for first, last in kept):
                after[previous][token] = _INSIST
            elif self.copy_bonus > 0 or (word and not self.known_swaps):
                after[previous].setdefault(token, self.copy_bonus)
            elif word:
                for each, share in edit_shares(word, text).items():
                    first = token if each == word else _first_token(tokenizer, each)
                    after[previous].setdefault(first, share * self.copy_bonus)
            previous = token
        return dict(after)


UNSTEERED = Steering()


def edit_shares(word: str, text: str) -> dict[str, float]:
    """How a push for edits is shared out where `word` comes next: away from it, and to stand-ins.

    A word with nothing easier to put in its place gets no push, which could only lose it.
    """
    if facts.limits(word) or facts.relations(word) or facts.negations(word) or facts.numbers(word):
        return {}
    listed, own = swaps(word), plain_words(text)
    shares = {
        new: -(_CLOSE if new in listed.close else _LOOSE)
        for new in listed.stand_ins(facts.is_statement(text))
        if zipf(new) > zipf(word) and new not in FUNCTION_WORDS and new not in own
    }
    if shares or word in LIGHT_WORDS:
        return {word: 1.0} | shares
    return {word: _GRAMMAR} if word in FUNCTION_WORDS else {}


def _first_token(tokenizer: Tokenizer, word: str) -> int:
    return int(tokenizer(f" {word}", add_special_tokens=False).input_ids[0])


def _tensors(amounts: Amounts) -> Nudge:
    return torch.tensor(list(amounts), dtype=torch.long), torch.tensor(list(amounts.values()))
