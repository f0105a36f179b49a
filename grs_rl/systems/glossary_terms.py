"""Find a glossary's terms in a sentence, and word each one's replacement to fit its place."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from grs_rl.data.pasted import legible
from grs_rl.systems.glossary_forms import AS_LISTED, fitting, inflections
from rewards.edits import Edit, Revision, Span
from rewards.guards.kept_words import uses
from rewards.morphology import is_ordinary
from rewards.text import FUNCTION_WORDS, capitalise, indefinite_article

_TOKEN = re.compile(r"(?:(?<!\S)[@#])?[^\W_]+(?:(?:_+|\.(?!\d))[^\W_]+)*|(?!(?<=\w)[-‐‑]\w)\S")
"""A hyphen between words is as good as a space. A file's name or a handle is one word."""
_OPENING = re.compile(r"(?:^\W*|[.!?:]\W*\s\W*|[\"“‘])$")
_ARTICLE = re.compile(r"(?<![\w'’-])(an?)\s+[\"“‘(]?$", re.IGNORECASE)
_CONTEXT = 80


@dataclass
class _Entry:
    """One spelling of a term, and its replacement for each tag that the spelling can have."""

    term: str
    listed: str
    forms: dict[str, str] = field(default_factory=dict)


class Terms:
    def __init__(
        self, replacements: Mapping[str, str], keep: Sequence[str] = (), spare_names: bool = False
    ) -> None:
        """With `spare_names`, a capital inside a sentence marks a name, which stays."""
        replacements = {legible(term): legible(new) for term, new in replacements.items()}
        self._entries = {
            _key(term): _Entry(term, term, {AS_LISTED: new}) for term, new in replacements.items()
        }
        for listed, replacement in replacements.items():
            for tag, term, new in inflections(listed, replacement):
                entry = self._entries.setdefault(_key(term), _Entry(term, listed))
                if entry.listed == listed:
                    entry.forms.setdefault(tag, new)
        self._longest = max(map(len, self._entries), default=0)
        # Where "benefit" becomes "housing benefit", that must not grow again.
        grown = [new for term, new in replacements.items() if _holds(new, term)]
        self._keep, self._spare_names = [*map(legible, keep), *grown], spare_names

    def __call__(self, sentence: str) -> Revision:
        found = list(self._found(sentence))
        kept = [span for term in self._keep for span in uses(term, sentence)] if found else []
        edits: list[Edit] = []
        for (start, end), entry in found:
            is_name = not sentence[start:end].islower() and not _is_opening(sentence, start)
            if any(a < end and start < b for a, b in kept) or (is_name and self._spare_names):
                continue
            edit = _replaced(sentence, start, end, entry)
            if edit.new != sentence[start:end]:
                edit = _with_article(sentence, edit, edits[-1].end if edits else 0)
                edits.append(_with_possessive(sentence, edit))
        return Revision(sentence, tuple(edits))

    def _found(self, sentence: str) -> Iterator[tuple[Span, _Entry]]:
        """From the left, and the longest term first."""
        tokens, free = list(_TOKEN.finditer(sentence)), 0
        written = tuple(token[0].replace("’", "'") for token in tokens)
        folded = tuple(map(str.lower, written))
        for at, first in enumerate(tokens):
            for end in range(min(at + self._longest, len(tokens)), at, -1) if at >= free else ():
                if entry := self._entries.get(written[at:end]) or self._entries.get(folded[at:end]):
                    yield (first.start(), tokens[end - 1].end()), entry
                    free = end
                    break


def _key(term: str) -> tuple[str, ...]:
    """An acronym is found only in capitals, so that "IT" is not "it"."""
    spelled = term if len(term) > 1 and term.removesuffix("s").isupper() else term.lower()
    return tuple(_TOKEN.findall(spelled.replace("’", "'")))


def _holds(phrase: str, term: str) -> bool:
    return len(phrase) > len(term) and f" {term.lower()} " in f" {phrase.lower()} "


def _before(sentence: str, at: int) -> str:
    return sentence[max(0, at - _CONTEXT) : at]


def _is_opening(sentence: str, at: int) -> bool:
    return bool(_OPENING.search(_before(sentence, at)))


def _replaced(sentence: str, start: int, end: int, entry: _Entry) -> Edit:
    """Capitals that the text has beyond the glossary's pass on to the replacement."""
    old, term = sentence[start:end], entry.term
    new = fitting(entry.forms, _before(sentence, start), sentence[end : end + _CONTEXT])
    if len(old) > 1 and old.isupper() and not term.isupper():
        new = new.upper()
    elif old.istitle() and " " in old and not term.istitle():
        new = " ".join(w if w in FUNCTION_WORDS else capitalise(w) for w in new.split())
    elif old.islower() and _is_sentence_case(term) and _is_sentence_case(new):
        new = new.lower() if is_ordinary(new.split()[0]) else new
    if old[0].isupper() and (term[0].islower() or _is_opening(sentence, start)):
        new = capitalise(new)
    return Edit(start, end, new)


def _is_sentence_case(text: str) -> bool:
    """As many people type each cell of a table."""
    return text[0].isupper() and text[1:].islower()


def _with_article(sentence: str, edit: Edit, free: int) -> Edit:
    """The "A" of "Plan A" is no article."""
    found = _ARTICLE.search(sentence, max(free, edit.start - _CONTEXT), edit.start)
    shouted = sentence.isupper()
    if not found or (found[1] == "A" and not shouted and not _is_opening(sentence, found.start())):
        return edit
    article = found[1][0] + _article(edit.new, shouted)[1:]
    article = article.upper() if shouted else article
    if article == found[1]:
        return edit
    between = sentence[found.end(1) : edit.start]
    return replace(edit, start=found.start(), new=article + between + edit.new)


def _article(phrase: str, shouted: bool) -> str:
    """Letters that are said one by one, and numbers, go by their names: "an MRI", "an 8"."""
    if not shouted and (letters := re.match(r"(?:[A-Z]{1,3}|[B-DF-HJ-NP-TV-Z]+)s?\b", phrase)):
        return "an" if letters[0][0] in "AEFHILMNORSX" else "a"
    return "an" if re.match(r"8|1[18]\b", phrase) else indefinite_article(phrase)


def _with_possessive(sentence: str, edit: Edit) -> Edit:
    """So that "individuals' rights" are "people's rights"."""
    mark = re.match(r"s(['’])\s", sentence[edit.end - 1 : edit.end + 2])
    if not mark or edit.new[-1] in "sS" or re.search(r"(?<!\w)['‘]", sentence[: edit.start]):
        return edit
    return replace(edit, end=edit.end + 1, new=f"{edit.new}{mark[1]}s")
