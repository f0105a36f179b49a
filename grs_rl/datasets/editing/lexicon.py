"""Mine easier wordings from paraphrase pairs: what two translators wrote in the same slot."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from rewards.alignment import differences
from rewards.mentions import negations, numbers
from rewards.text import FUNCTION_WORDS, words, zipf

Lexicon = dict[str, dict[str, int]]
"""A hard word or short phrase -> its easier stand-ins -> how many pairs swap the two."""

MAX_PHRASE_WORDS = 3
_MIN_GAIN = 0.25
_EASY_ENOUGH = 5.2
_GRAMMAR = 5.75


def mine(pairs: Iterable[tuple[str, str]]) -> Lexicon:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for pair in pairs:
        for first, second in swaps_between(*pair):
            for hard, easy in ((first, second), (second, first)):
                if is_easier(easy, hard):
                    counts[hard][easy] += 1
    return {hard: dict(options) for hard, options in counts.items()}


def is_easier(easy: str, hard: str) -> bool:
    rarest = min(map(zipf, hard.split()))
    if " " in easy or easy[:4] == hard[:4] or negations(f"{easy} {hard}"):
        return False
    if " " in hard:
        return easy not in hard.split() and rarest < _GRAMMAR and zipf(easy) > rarest + _MIN_GAIN
    short_enough = len(easy) <= len(hard) + 1
    return rarest < _EASY_ENOUGH and zipf(easy) > rarest + _MIN_GAIN and short_enough


def swaps_between(first: str, second: str) -> Iterator[tuple[str, str]]:
    for edit in differences(first, second).edits:
        spans = [words(first[edit.start : edit.end]), words(edit.new)]
        if not all(0 < len(span) <= MAX_PHRASE_WORDS for span in spans):
            continue
        if not words(first[: edit.start]):
            spans = [[span[0].lower(), *span[1:]] for span in spans]
        a, b = (" ".join(span) for span in spans)
        both = f"{a} {b}"
        only_grammar = FUNCTION_WORDS.issuperset(both.split())
        if a != b and both.replace(" ", "").isalpha() and both.islower() and not only_grammar:
            yield from [] if numbers(both) else [(a, b)]
