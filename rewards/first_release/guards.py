"""Text rules against the ways in which a policy games a reward. Each is true for a fair rewrite."""

import re
from collections import Counter
from itertools import takewhile

from rewards import mentions
from rewards.alignment import gone_and_new
from rewards.first_release import facts
from rewards.first_release.grammar import bent_words, unhooked_verbs
from rewards.first_release.omissions import cut_words
from rewards.first_release.swaps import swaps, unreplaced, unvouched
from rewards.text import (
    ENDING,
    FUNCTION_WORDS,
    INDEFINITE,
    KNOWN_WORD,
    indefinite_article,
    ngrams,
    plain_words,
    sentences,
    words_by_sentence,
    zipf,
)

_STRAY = re.compile(r"[,;:] ?[,;:.]|\. ?[.;:]|\w [,.;](?: |$)|[a-z]{2}\.[A-Z]|\( ?\)|�|^\W* ")
_NO_PASSIVE = re.compile(r"\b(?:is|are|was|were|be|been|being) (?:got|gotten|had)\b")
_QUOTATION = re.compile(r'“[^“”]*”?|"[^"]*"')
_QUOTED_WORDS = 6  # Fewer are mostly a title or a term.
_BE = ("is", "was", "are", "were")
_DENYING = ("un", "in", "im", "il", "ir", "dis", "non")
_GENDERED = ({"he", "him", "his"}, {"she", "her", "hers"})


def well_formed(source: str, candidate: str) -> bool:
    """Not empty, not cut off, and with no plain fault of form that the source lacks."""
    if not plain_words(candidate):
        return False
    return all(new <= old for new, old in zip(_faults(candidate), _faults(source), strict=True))


def no_repetition(source: str, candidate: str) -> bool:
    """No sentence, content trigram or nearby word is said again, unless the source does so.

    A split may repeat a short subject, such as "the red dog".
    """
    before, after = _repeatable(source), _repeatable(candidate)
    said = Counter(sentences(candidate))
    if any(count > 1 and count > source.count(sentence) for sentence, count in said.items()):
        return False
    if _echoes(candidate) - _echoes(source):
        return False
    return all(count <= max(before[gram], len(gram) == 3) for gram, count in after.items())


def real_words(source: str, candidate: str) -> bool:
    """Every new word is English, not a misspelling that dodges a rarity measure."""
    new = set(plain_words(candidate)) - set(plain_words(source))
    return all(zipf(word) >= KNOWN_WORD for word in new if word.isalpha())


def nothing_invented(source: str, candidate: str) -> bool:
    """No new name or number, and no guess at someone's gender."""
    before, after = set(plain_words(source)), set(plain_words(candidate))
    guessed = any(after & forms and not before & forms for forms in _GENDERED)
    return not (guessed or facts.invented(source, candidate))


def nothing_lost(source: str, candidate: str) -> bool:
    """Every name and number is still there, unless it stood in an aside."""
    return not facts.lost(source, candidate)


def nothing_cut(source: str, candidate: str) -> bool:
    """Every word that the claim needs is kept or replaced."""
    return not cut_words(source, candidate)


def known_swaps(source: str, candidate: str) -> bool:
    """The name of a thing gives way only to a listed stand-in. In a rule, so does every word."""
    return not (unvouched(source, candidate) or unreplaced(source, candidate))


def same_logic(source: str, candidate: str) -> bool:
    """Negations, conditions, comparisons and order in time are neither lost nor added."""
    main = facts.without_asides(source)
    negations = (
        mentions.negations(main) <= mentions.negations(candidate) <= mentions.negations(source)
    )
    stated = facts.relations(candidate)
    harmless = {"if", "because", "rate"}
    return negations and facts.relations(main) <= stated <= facts.relations(source) | harmless


def same_limits(source: str, candidate: str) -> bool:
    """No hedge, modal verb, rank or direction is lost or moved, and no modal verb is made up."""
    main, said = facts.without_asides(source), iter(facts.modals(candidate))
    in_order = all(kind in said for kind in facts.modals(main))
    made_up = set(facts.modals(candidate)) - set(facts.modals(source)) - facts.limits(source)
    return in_order and not made_up and facts.limits(main) <= facts.limits(candidate)


def no_opposites(source: str, candidate: str) -> bool:
    """No word has given way to its opposite, or traded places with it."""
    before, after = plain_words(source), plain_words(candidate)
    gone, new = gone_and_new(source, candidate)
    if any(len(word) > 3 and prefix + word in gone for word in new for prefix in _DENYING):
        return False
    if any(opposite in new for word in gone for opposite in swaps(word).opposites):
        return False
    shared = set(before).intersection(after)
    paired = {word for word in shared if shared.intersection(swaps(word).opposites)} - set(gone)
    return [w for w in dict.fromkeys(before) if w in paired] == [
        w for w in dict.fromkeys(after) if w in paired
    ]


def same_grammar(source: str, candidate: str) -> bool:
    """No word changes its tense or number, and no clause just loses its "who" or "which"."""
    return not (bent_words(source, candidate) or unhooked_verbs(source, candidate))


def same_articles(source: str, candidate: str) -> bool:
    """ "Is a town" becomes neither "is the town" nor "is town"."""
    before, after = plain_words(source), plain_words(candidate)
    known = {*ngrams(before, 2), *ngrams(before, 3)}
    indefinite = {
        word
        for at, article in enumerate(before)
        if article in ("a", "an")
        for word in takewhile(lambda w: w not in FUNCTION_WORDS, before[at + 1 : at + 4])
        if not word.endswith("ed")
    }
    for verb, second, third in ngrams([*after, ""], 3):
        phrase = (verb, second, third) if second == "the" else (verb, second)
        if verb in _BE and phrase[-1] in indefinite and phrase not in known:
            return False
    dropped = {(a, b) for a, article, b in ngrams(before, 3) if article in ("a", "an", "the")}
    return all(noun.endswith("s") for _, noun in dropped.intersection(ngrams(after, 2)) - known)


def same_quotes(source: str, candidate: str) -> bool:
    """What somebody is quoted as saying stays word for word."""
    said = " ".join(plain_words(candidate))
    quotations = map(plain_words, _QUOTATION.findall(facts.without_asides(source)))
    return all(" ".join(words) in said for words in quotations if len(words) >= _QUOTED_WORDS)


def same_roles(source: str, candidate: str) -> bool:
    """No two names, and no two numbers, have traded places, and no word stands in for two."""
    before, after = plain_words(source), plain_words(candidate)
    gone = Counter(w for w in before if w not in after and w not in FUNCTION_WORDS)
    for sentence in words_by_sentence(candidate):
        new_words = Counter(w for w in sentence if w not in before and w not in FUNCTION_WORDS)
        if max(new_words.values(), default=0) > max(gone.values(), default=1):
            return False
    for kind in (
        mentions.names(source) | set(before[:1]) - FUNCTION_WORDS,
        mentions.numbers(source),
    ):
        old, new = _frames(before, kind), _frames(after, kind)
        moves = {(old[frame], word) for frame, word in new.items() if old.get(frame, word) != word}
        if any((second, first) in moves for first, second in moves):
            return False
    return True


def _frames(tokens: list[str], wanted: set[str]) -> dict[tuple[str, str], str]:
    padded = ["", *tokens, ""]
    return {(left, right): word for left, word, right in ngrams(padded, 3) if word in wanted}


def _faults(text: str) -> tuple[int, ...]:
    return (
        not ENDING.search(text.rstrip()),
        sum(sentence[0].islower() for sentence in sentences(text)),
        len(_STRAY.findall(text)),
        len(_NO_PASSIVE.findall(text)),
        sum(
            article.lower() != indefinite_article(word)
            for article, word in INDEFINITE.findall(text)
        ),
        abs(text.count("(") - text.count(")")) + abs(text.count("[") - text.count("]")),
        len(re.findall('["“”]', text)) % 2,
    )


def _repeatable(text: str) -> Counter[tuple[str, ...]]:
    tokens = plain_words(text)
    doubled = (
        pair for part in words_by_sentence(text) for pair in ngrams(part, 2) if len(set(pair)) < 2
    )
    trigrams = (
        gram
        for gram in ngrams(tokens, 3)
        if gram[0] not in FUNCTION_WORDS and len(set(gram) - FUNCTION_WORDS) > 1
    )
    return Counter([*doubled, *trigrams])


def _echoes(text: str) -> set[str]:
    """Content words that come again within three words, as in "a town and a town"."""
    return {
        word
        for sentence in words_by_sentence(text)
        for at, word in enumerate(sentence)
        if word in sentence[at + 1 : at + 4] and word not in FUNCTION_WORDS
    }
