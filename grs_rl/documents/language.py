"""Whether a sentence is English. Jargon is rare in every language, so it proves nothing."""

from wordfreq import zipf_frequency

from rewards.text import FUNCTION_WORDS, words, zipf

_COMMON = 3.0
_NEIGHBOURS = ("de", "fr", "es", "it", "pt", "nl", "sv", "da", "id")
"""Those whose words turn up in English text often enough to pass for its own."""
_LEAD = 2.5
"""In Zipf points. One word that is commoner abroad, as "commence" is in France, gives less."""


def is_english(sentence: str) -> bool:
    found = [word.lower() for word in words(sentence.replace("’", "'")) if not word[0].isdigit()]
    common = [word for word in found if word.isascii() and zipf(word) >= _COMMON]
    grammar = any(len(word) > 1 and word in FUNCTION_WORDS for word in found)
    if len(common) >= len(found) * (0.4 if grammar else 0.9):
        return True
    known = sum(word.isascii() and zipf(word) > 0 for word in found)
    # Short words are shared by chance with languages that we have no list for.
    if known < len(found) * (0.5 if any(len(word) > 3 for word in common) else 1):
        return False
    own = _familiarity(found, "en")
    return all(_familiarity(found, language) < own + _LEAD for language in _NEIGHBOURS)


def _familiarity(found: list[str], language: str) -> float:
    return sum(zipf_frequency(word, language, "small", minimum=_COMMON) for word in found)
