"""The numbers and names that a text mentions."""

import re

from rewards.text import FUNCTION_WORDS, WORD, plain_words, sentences, zipf

NUMBER_WORDS = {
    word: str(value)
    for value, word in enumerate(
        "two three four five six seven eight nine ten eleven twelve".split(),  # noqa: SIM905
        start=2,
    )
} | {
    word: word
    for word in """twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million
    billion trillion half twice thirteen fourteen fifteen sixteen seventeen eighteen nineteen third
    fourth fifth sixth seventh eighth ninth tenth eleventh twelfth nineteenth twentieth
    quarter fortnight dozen""".split()  # noqa: SIM905
}
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
_COMMON = 3.0


def numbers(text: str) -> set[str]:
    """Numbers in one spelling, so that "1,000" is "1000" and "two" is "2"."""
    digits = {number.replace(",", "") for number in _DIGITS.findall(text)}
    return digits | {NUMBER_WORDS[word] for word in plain_words(text) if word in NUMBER_WORDS}


def names(text: str) -> set[str]:
    """Capitalised words, lower-cased. One that opens a sentence counts only if it is rare."""
    found = set()
    for sentence in sentences(text):
        for index, word in enumerate(WORD.findall(sentence)):
            plain = plain_words(word)[0]
            is_name = word[0].isupper() and (index > 0 or zipf(plain) < _COMMON)
            if is_name and re.split("'", plain)[0] not in FUNCTION_WORDS:
                found.add(plain)
    return found
