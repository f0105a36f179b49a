"""Words and sentences, as every expert sees them."""

import re
from functools import lru_cache
from itertools import pairwise

import sentencex
import snowballstemmer
import wordfreq

WORD = re.compile(r"[^\W_]+(?:['’][^\W\d_]+|(?<=\d)[.,]\d+)*")
_TOKEN = re.compile(rf"{WORD.pattern}|\S")

ENDING = re.compile(r"[.!?][\"'”’)\]]*$")
INDEFINITE = re.compile(r"\b(an?|An) ([A-Za-z][a-z]+)")
_VOWEL_SOUND = re.compile(r"(?!eu|one\b|once|uni[^nm]|u[bfkrst][aeiou])[aeiou]|hour|hon[eo]|heir")

_WINDOW, _LOOKAHEAD = 3000, 200
_CITATION = re.compile(
    r"""\]\ (?=[a-z])
    | \b(?i:approx|arts?|chs?|cls?|eqs?|figs?|nos|paras?|pts?|refs?
      |regs?|sch|secs?|ss|subs|thm|vols?)\.\ (?=\d)""",
    re.VERBOSE,
)
"""The splitter's commonest false ends: after "et al. [3]", and inside "para. 3"."""

KNOWN_WORD = 2.5
"""Below this Zipf frequency, a word that a model brings in is likely a misspelling."""

FUNCTION_WORDS = frozenset(
    """a about above after again against all along also although am among an and another any are
    around as at be because been before being below between both but by can could did do does
    doing down during each either few for from had has have having he her here hers herself him
    himself his how however i if in into is it its itself just many may me might more most much
    must my neither no nor not now of off on once one only onto or other others our out over own
    same shall she should since so some still such than that the their them themselves then there
    these they this those though through thus to too toward towards under until up upon us very
    was we were what when where whereas whether which while who whom whose why will with within
    without would yet you your""".split()  # noqa: SIM905
)


def words(text: str) -> list[str]:
    return WORD.findall(text)


def plain_words(text: str) -> list[str]:
    """Lower-cased words without a possessive ending, for comparing two texts."""
    return [word.removesuffix("'s") for word in words(text.lower().replace("’", "'"))]


def tokens(text: str) -> list[str]:
    """Words and punctuation marks."""
    return _TOKEN.findall(text)


def sentences(text: str) -> list[str]:
    """As the splitter alone finds them, since the `grs` reward must not change."""
    return list(filter(None, (text[i:j].strip() for i, j in pairwise([*_cuts(text), len(text)]))))


def segments(text: str) -> list[str]:
    """Each sentence of real prose with the space after it, so that together they spell `text`.

    sentencex was the fastest of four libraries, and as accurate as any on citations and legal
    numbering. Its false ends, as in "et al. [2015]" and "para. 3", are rejoined here.
    """
    false = {match.end() for match in _CITATION.finditer(text)}
    cuts = [cut for cut in _cuts(text) if cut not in false]
    return [text[start:end] for start, end in pairwise([*cuts, len(text)])]


def _cuts(text: str) -> list[int]:
    """The splitter takes quadratic time on unclosed quotes, so it sees a window at a time."""
    cuts, at = [0], 0
    while at < len(text):
        sure = at + _WINDOW if at + _WINDOW >= len(text) else at + _WINDOW - _LOOKAHEAD
        cuts += [at + start for start in _starts(text[at : at + _WINDOW])[1:] if at + start < sure]
        at = cuts[-1] if sure < len(text) and cuts[-1] > at + _WINDOW // 2 else sure
    return cuts


def _starts(text: str) -> list[int]:
    readable, starts, at = re.sub("[\ud800-\udfff]", "?", text), [], 0
    for piece in filter(None, map(str.strip, sentencex.segment("en", readable))):
        starts.append(readable.index(piece, at))
        at = starts[-1] + len(piece)
    return starts


def words_by_sentence(text: str) -> list[list[str]]:
    return [plain_words(sentence) for sentence in sentences(text)]


def ngrams(tokens: list[str], n: int) -> list[tuple[str, ...]]:
    return list(zip(*(tokens[start:] for start in range(n)), strict=False))


@lru_cache(maxsize=100_000)
def zipf(word: str) -> float:
    """Log10 of a word's uses per billion: about 7 for "the", 5 for "buy", 3 for "procure"."""
    return wordfreq.zipf_frequency(word, "en")


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    # A stemmer holds the word that it works on, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))


def indefinite_article(word: str) -> str:
    return "an" if _VOWEL_SOUND.match(word.lower()) else "a"


def capitalise(text: str) -> str:
    """Upper-case the first letter, even behind an opening quote, and leave the rest alone."""
    return re.sub(r"^(\W*)([a-z])(?![A-Z])", lambda match: match[1] + match[2].upper(), text)
