"""Penn Treebank tokens, in which Newsela's published scores are counted."""

import re
from itertools import cycle

_BRACKETS = {"(": "-LRB-", ")": "-RRB-", "[": "-LSB-", "]": "-RSB-", "{": "-LCB-", "}": "-RCB-"}
_SECOND_HALF = re.compile(
    r"(?<=\w)(?:n't|'(?:s|re|ve|ll|d|m))\b|(?<=\bcan)not\b|(?<=\b(?:gon|wan))na\b"
    r"|(?<=\bgot)ta\b|(?<=\b(?:lem|gim))me\b",
    re.IGNORECASE,
)
_LONE_MARK = re.compile(r"(?i)(?<=\w)'(?!\w)|(?<!\w)'(?!(?:s|re|ve|ll|d|m)\b)")
_PUNCTUATION = re.compile(r"[;?!%$]|[,:](?!\d)|\.(?=[\s\"')\]]*$)")


def tokenised(text: str) -> str:
    """The same for a text as people write it, and for that text in such tokens."""
    text = re.sub(r"\\([/*])", r"\1", text)
    text = re.sub("[`‘’]", "'", re.sub("``|''|[“”]", '"', text))
    text = _PUNCTUATION.sub(r" \g<0> ", _SECOND_HALF.sub(r" \g<0>", _LONE_MARK.sub(" ' ", text)))
    quotes = cycle(("``", "''"))
    text = re.sub(r'[][(){}"]', lambda mark: f" {_BRACKETS.get(mark[0]) or next(quotes)} ", text)
    return " ".join(text.split())
