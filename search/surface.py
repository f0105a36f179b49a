"""Edit a sentence by character span, and mend the seams that an edit leaves."""

import re

from rewards.text import ENDING, capitalise, indefinite_article

_SEAMS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\s*(\(\s*\0\s*\)|\[\s*\0\s*\]|\"\s*\0\s*\"|“\s*\0\s*”)", "\0"),
        (r"\s*(,|\s[-–—])\s*\0\s*(,|[-–—]\s)", " \0"),
        (r"^[\s,;:]*\0[\s,;:–—]*", ""),
        (r"[\s,;:–—]*\0\s*(?=[.,;:!?)\]”]|['’]s\b|$)", ""),
        (r"(?<=[(\[“])\s*\0[\s,;]*", ""),
        (r"\s*\0\s*", " "),
    )
]


def cut(text: str, start: int, end: int) -> str:
    """Remove a span, with the commas or brackets that only set it off."""
    before, after = text[:start], text[end:]
    result = f"{_fit_article(before, after)}\0{after}"
    for pattern, replacement in _SEAMS:
        result = pattern.sub(replacement, result)
    return like(text, result)


def replace(text: str, start: int, end: int, word: str) -> str:
    """Put `word` in a span's place, with the span's capital and the right "a" or "an"."""
    word = capitalise(word) if text[start].isupper() else word
    return _fit_article(text[:start], word) + word + text[end:]


def move(text: str, start: int, end: int, to: int, opens_with_name: bool) -> str:
    """Move a span to the position `to`, which lies outside it."""
    plain = text if opens_with_name else text[0].lower() + text[1:]
    phrase = plain[start:end]
    inserted = f"{phrase}, " if to == 0 else f" {phrase}"
    shift = len(inserted) if to <= start else 0
    return like(text, cut(plain[:to] + inserted + plain[to:], start + shift, end + shift))


def like(model: str, text: str) -> str:
    """Give `text` the opening capital and the closing mark that the sentence `model` has."""
    text = text.strip().strip(",;: ")
    ending = ENDING.search(model.rstrip())
    if text and ending and not ENDING.search(text):
        text += ending[0][0]
    return capitalise(text) if capitalise(model) == model else text


def as_sentence(text: str) -> str:
    return like("A.", text)


def _fit_article(before: str, following: str) -> str:
    """Only a plain word's sound can be told from its spelling, unlike "8" or "FBI"."""
    article = re.search(r"(?:\b(a)|^(A))n? $", before)
    word = re.match(r"\s*([A-Za-z][a-z]+)", following)
    if not (article and word):
        return before
    return f"{before[: article.start() + 1]}{indefinite_article(word[1])[1:]} "
