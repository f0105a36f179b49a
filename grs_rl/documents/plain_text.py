"""Let a simplifier of clean sentences take real text, and give back everything else untouched."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from statistics import fmean

from grs_rl.systems.result import Alternative, Result, Simplifier
from rewards.edits import Edit
from rewards.text import FUNCTION_WORDS, segments, words, zipf
from search import Step

_HEADING = re.compile(r"\s*(?:#{1,6}\s|```|~~~|\|)")
_MARKER = re.compile(
    r"\s*(?:(?:>|[-*+•–](?:\s+\[[ xX]\])?(?=\s)|\(?(?:\d{1,3}|[a-z])[.)](?=\s))\s*)*"
)
_PROTECTED = re.compile(
    r"""`[^`\n]{1,500}` | </?[A-Za-z|][^<>\n]{0,200}> | \[[A-Z]{3,8}\]
    | \[[^\[\]\n]{1,200}\]\([^()\s]{1,2000}\)
    | \b(?:[a-z][a-z0-9+]{1,15}://|www\.)[^\s<>"]*[^\s<>".,;:!?)'’”]
    | (?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+""",
    re.VERBOSE,
)
_STAND_INS = ("Zorbo", "Quillon", "Vexley", "Jorvik", "Kestra", "Wyndor")
_ENDING = re.compile(r"[.!?:;,…][\"'”’)\]]*$")
_MAX_HEADING_WORDS = 8
_COMMON = 3.0


@dataclass(frozen=True)
class _Sentence:
    """A sentence as the model sees it, with a made-up name standing in for each protected span."""

    original: str
    masked: str
    spans: dict[str, str]

    @classmethod
    def of(cls, text: str) -> "_Sentence | None":
        found = _PROTECTED.findall(text)
        free = [name for name in _STAND_INS if name.lower() not in text.lower()]
        if len(found) > len(free):
            return None
        names = iter(free)
        masked = _PROTECTED.sub(lambda _: next(names), text)
        return cls(text, masked, dict(zip(free, found, strict=False)))

    def restore(self, rewrite: str) -> str:
        return self._unmasked(rewrite) if self.accepts(rewrite) else self.original

    def accepts(self, rewrite: str) -> bool:
        """A rewrite that lost or doubled a protected span is not used."""
        return all(
            name in rewrite and rewrite.lower().count(name.lower()) == 1 for name in self.spans
        )

    def placed(self, edit: Edit, offset: int) -> Edit:
        """An edit of `masked`, as one of a line in which the sentence starts at `offset`."""
        start, end = (
            offset + len(self._unmasked(self.masked[:at])) for at in (edit.start, edit.end)
        )
        return replace(edit, start=start, end=end, new=self._unmasked(edit.new))

    def shown(self, step: Step) -> Step:
        return replace(
            step, text=self._unmasked(step.text), words=tuple(map(self._unmasked, step.words))
        )

    def _unmasked(self, text: str) -> str:
        if not self.spans:
            return text
        return re.sub(
            f"(?ia){'|'.join(self.spans)}", lambda name: self.spans[name[0].title()], text
        )


@dataclass(frozen=True)
class Prose:
    simplify: Simplifier
    split: bool = True
    """Off, each line is one sentence, whatever it looks like."""
    has_headings: bool = True
    """Off, a short line without closing punctuation is a sentence too, if it stands alone."""

    def __call__(self, lines: Sequence[str]) -> list[Result]:
        if isinstance(lines, str):
            raise TypeError("a simplifier takes a list of texts, not one string")
        layouts = [list(self._pieces(line)) for line in lines]
        masked = [p.masked for pieces in layouts for p in pieces if isinstance(p, _Sentence)]
        results = iter(self.simplify(masked) if masked else ())
        return [_joined(line, pieces, results) for line, pieces in zip(lines, layouts, strict=True)]

    def _pieces(self, text: str) -> Iterator[_Sentence | str]:
        """Sentences to simplify and strings to keep, which together spell `text`."""
        is_document = self.has_headings or "\n" in text.strip()
        for line in re.split(r"([\r\n]+)", text):
            marker = _MARKER.match(line) if self.split else None
            start = marker.end() if marker else 0
            unmarked = is_document and _reads_as_heading(line[start:].strip())
            if self.split and (_HEADING.match(line) or unmarked):
                yield line
                continue
            yield line[:start]
            for piece in _segments(line[start:]) if self.split else [line]:
                core = piece.strip()
                english = _is_english(core) if self.split else words(core)
                sentence = _Sentence.of(core) if english else None
                before, _, after = piece.partition(core) if core else (piece, "", "")
                yield from (before, sentence or core, after)


def _segments(line: str) -> list[str]:
    """The splitter's pieces, found in a copy where no protected span can end a sentence."""
    plain = _PROTECTED.sub(lambda match: "X" * len(match[0]), line)
    cuts = accumulate(map(len, segments(plain)), initial=0)
    return [line[start:end] for start, end in pairwise(cuts)]


def _reads_as_heading(body: str) -> bool:
    """Without closing punctuation, and either short or in title case."""
    content = [word for word in words(body) if word.lower() not in FUNCTION_WORDS]
    titled = not any(word[0].islower() for word in content)
    return not _ENDING.search(body) and (titled or len(body.split()) <= _MAX_HEADING_WORDS)


def _is_english(sentence: str) -> bool:
    """At least two words, and a sign of English grammar or mostly common English words."""
    found = [word.lower() for word in words(_PROTECTED.sub("", sentence)) if not word[0].isdigit()]
    common = sum(word.isascii() and zipf(word) >= _COMMON for word in found)
    grammar = any(len(word) > 1 and word in FUNCTION_WORDS for word in found)
    return len(found) > 1 and common >= len(found) * (0.4 if grammar else 0.9)


def _joined(line: str, pieces: Sequence[_Sentence | str], results: Iterator[Result]) -> Result:
    starts = accumulate((len(p if isinstance(p, str) else p.original) for p in pieces), initial=0)
    placed = [
        (piece, start, next(results))
        for piece, start in zip(pieces, starts, strict=False)
        if isinstance(piece, _Sentence)
    ]
    own = [result for *_, result in placed]

    def spell(rewrites: Iterator[str]) -> str:
        return "".join(p if isinstance(p, str) else p.restore(next(rewrites)) for p in pieces)

    return Result(
        line,
        spell(result.text for result in own),
        path=tuple(s.shown(step) for s, _, r in placed if s.accepts(r.text) for step in r.path),
        skipped=next((result.skipped for result in own if result.skipped), None),
        rejected=tuple(dict.fromkeys(rule for result in own for rule in result.rejected)),
        reward_calls=sum(result.reward_calls for result in own),
        alternatives=tuple(
            Alternative(spell(each.text for each in row), fmean(each.reward for each in row))
            for row in _by_rank(own)
        ),
        edits=tuple(s.placed(e, at) for s, at, r in placed if s.accepts(r.text) for e in r.edits),
        taken_back=tuple(s.placed(e, at) for s, at, r in placed for e in r.taken_back),
    )


def _by_rank(results: Sequence[Result]) -> Iterator[list[Alternative]]:
    """Every sentence's best alternative, then its second, and so on. One with fewer repeats."""
    ranked = [result.alternatives or (Alternative(result.text, 0.0),) for result in results]
    for rank in range(max((len(result.alternatives) for result in results), default=0)):
        yield [options[min(rank, len(options) - 1)] for options in ranked]
