"""The tokens that a faithful rewrite of one source can be made of."""

from collections.abc import Iterable
from functools import cache

from grs_rl.models.loading import Tokenizer
from rewards import facts
from rewards.swaps import FREE_WORDS, swaps
from rewards.text import plain_words, words

_PUNCTUATION = (".", ",", ":", "'", '"', '."', '".', ").", ")")


def vouched_tokens(tokenizer: Tokenizer, text: str) -> set[int]:
    """Those of its own words, of their listed stand-ins, and of the words of grammar."""
    in_statement = facts.is_statement(text)
    listed = map(swaps, words(text[:1].lower() + text[1:]))
    others = [new for each in listed for new in each.forms + each.stand_ins(in_statement)]
    spellings = _spellings({*text.split(), *words(text), *plain_words(text), *others})
    return _grammar(tokenizer) | _tokens(tokenizer, [text, *spellings])


@cache
def _grammar(tokenizer: Tokenizer) -> set[int]:
    return {tokenizer.eos_token_id, *_tokens(tokenizer, [*_spellings(FREE_WORDS), *_PUNCTUATION])}


def _spellings(found: Iterable[str]) -> list[str]:
    """Inside a sentence, and at the start of the first one or of a later one."""
    capitals = {word: word[0].upper() + word[1:] for word in found}
    return [s for word, capital in capitals.items() for s in (f" {word}", f" {capital}", capital)]


def _tokens(tokenizer: Tokenizer, texts: list[str]) -> set[int]:
    return {token for ids in tokenizer(texts, add_special_tokens=False).input_ids for token in ids}
