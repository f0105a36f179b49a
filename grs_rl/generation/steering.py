"""Make a rewrite follow its source more closely, or less, while it is being written."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from grs_rl.models.loading import Tokenizer
from rewards.facts import term_pattern
from rewards.text import WORD

Nudges = dict[int, dict[int, float]]
"""The token just written -> a next token -> what to add to its logit."""

_INSIST = 10.0


@dataclass(frozen=True)
class Steering:
    copy_bonus: float = 0.0
    """In nats, for going on with the source's next ordinary word. Below 0, it asks for edits."""
    keep: Sequence[str] = ()

    def nudges(self, tokenizer: Tokenizer, text: str, previous: int) -> Nudges:
        """`previous` is the token after which a rewrite begins."""
        if not (self.copy_bonus or self.keep):
            return {}
        encoded = tokenizer(text, add_special_tokens=False, return_offsets_mapping=True)
        ordinary = [match.start() for match in WORD.finditer(text) if match[0].islower()]
        kept = [m.span() for term in self.keep for m in re.finditer(term_pattern(term), text)]
        nudges: Nudges = defaultdict(dict)
        for token, (start, end) in zip(encoded.input_ids, encoded.offset_mapping, strict=True):
            opens_word = any(start <= first < end for first in ordinary)
            if any(start < last and first < end for first, last in kept):
                nudges[previous][token] = _INSIST
            elif opens_word or self.copy_bonus > 0:
                nudges[previous].setdefault(token, self.copy_bonus)
            previous = token
        return dict(nudges)


UNSTEERED = Steering()
