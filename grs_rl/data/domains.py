"""Sentences of law, terms of service and patient information, from their publishers' files."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from xml.etree import ElementTree

from grs_rl.data.clean_sentences import distinct, is_clean, split

_FINITE_VERB = re.compile(
    r"\b(?:shall|may|must|will|can|is|are|has|have|does|do|means|includes|applies)\b"
)
_DEFINITION = re.compile(r"(?:The terms? )?[\"“][^\"”]+[\"”],? (?:means|includes|shall|has|is)\b")
_LIST_ITEM = re.compile(r"\s*(?:[*+-]|\d+\.)\s+")
_RUN_IN_HEADING = re.compile(r"^(?:[\d.]+ |\(?\w\) )?\*\*[^*]+(?:[.:?]_?\*\*|\*\*[.:])\s+")
_ABOUT_THE_PAGE = re.compile(
    r"\b(?:[Cc]lick\w*|links?|videos?|[Ww]eb ?(?:site|page)s?|PubMed|this (?:page|summary)|PDQ"
    r"|more information|Health Topics)\b|^(?:See|Visit|Read|Learn|Watch|Go to|Also called)\b"
)
_LOST_APOSTROPHE = re.compile(
    r"\b(?:(?:do|does|is|are|ca|wo|did|should)nt|youre|youll|youve|theyre|bodys|childs|babys"
    r"|womans|(?:a|the) persons|(?:Alzheimer|Parkinson|Crohn|Paget)s|Its (?:a|important|not))\b"
)


def law(sections: Iterable[bytes]) -> list[str]:
    """From sections of the Code of the District of Columbia, in XML."""
    found = (s for xml in sections for s in _provisions(ElementTree.fromstring(xml), listed=False))
    return distinct(s for s in found if is_clean(s) and _FINITE_VERB.search(s))


def _provisions(level: ElementTree.Element, listed: bool) -> Iterator[str]:
    """`listed` says that the level's first words continue a sentence that began above it."""
    if level.get("type") in ("annotations", "form", "placeholder"):
        return
    for child in level:
        if child.tag == "level":
            yield from _provisions(child, listed)
        elif child.tag == "text" and child.find(".//table") is None:
            first, *rest = split("".join(child.itertext()))
            yield from rest if listed and not _DEFINITION.match(first) else [first, *rest]
            listed = not [first, *rest][-1].endswith(".")


def terms(pages: Iterable[bytes]) -> list[str]:
    """From GitHub's site policies, in Markdown."""
    return distinct(s for page in pages for s in _policy(page.decode()) if is_clean(s))


def _policy(page: str) -> Iterator[str]:
    for line in re.sub(r"\A---\n.*?\n---\n|<!--.*?-->", "", page, flags=re.S).splitlines():
        if line.lstrip().startswith(("#", "|", ">")):
            continue
        item = _LIST_ITEM.match(line)
        text, headed = _RUN_IN_HEADING.subn("", line[item.end() :] if item else line.strip())
        text = re.sub(r"\[([^][]*)\]\([^()]*\)", r"\1", text)
        text = re.sub(r"\*+|(?<![^\W_])_|_(?![^\W_])", "", text)
        first, *rest = split(text)
        stub = (item or headed) and not re.match(r"(?:You|Your|We|GitHub|If)\b", first)
        found = rest if stub and not _DEFINITION.match(first) else [first, *rest]
        yield from (sentence for sentence in found if "AUTOTITLE" not in sentence)


def medical(documents: Iterable[bytes]) -> list[str]:
    """From MedQuAD's answers, in XML.

    They were scraped from web pages: headings run into the next sentence, and words are joined
    where a dash was lost. Both show against the habits of the rest of the text.
    """
    by_document = [list(filter(is_clean, _answers(xml))) for xml in documents]
    spread = Counter(word for found in by_document for word in set(_inner_words(" ".join(found))))
    inside = Counter(word for found in by_document for s in found for word in _inner_words(s))

    def is_usual(word: str) -> bool:
        return spread[word] > 1 if word.islower() else inside[word] > inside[word.lower()]

    return distinct(
        sentence
        for found in by_document
        for sentence in found
        if all(map(is_usual, _inner_words(sentence)))
        and not _ABOUT_THE_PAGE.search(sentence)
        and not _LOST_APOSTROPHE.search(sentence)
    )


def _answers(xml: bytes) -> Iterator[str]:
    for element in ElementTree.fromstring(xml).iter():
        if element.tag.lower() == "answer":
            text = (element.text or "").removeprefix("Summary : ")
            for block in re.split(r"\n|\s{3,}", text):
                yield from split(block)


def _inner_words(sentence: str) -> list[str]:
    """All but the first, whose capital says nothing."""
    return re.findall(r"[A-Za-z]+", sentence)[1:]
