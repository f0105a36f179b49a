"""A simplifier reads clean text, and its edits go back onto the text as it was pasted."""

from collections.abc import Sequence
from dataclasses import replace

from grs_rl.data.pasted import in_sentence_case, legible, respellings
from grs_rl.systems.result import Result, Simplifier
from rewards.alignment import align, differences
from rewards.edits import Edit, Revision
from rewards.text import words


def read_clean(simplify: Simplifier, sentences: Sequence[str]) -> list[Result]:
    clean = [in_sentence_case(legible(sentence)) for sentence in sentences]
    return [
        result if read == sentence else _Pasted(sentence, read).restated(result)
        for sentence, read, result in zip(sentences, clean, simplify(clean), strict=True)
    ]


def places(source: str) -> list[int]:
    """Where each character of the legible text, and its end, stands in the source."""
    found: list[int] = []
    at = 0
    for each in respellings(source):
        found += [*range(at, each.start), *[each.start] * len(each.new)]
        at = each.end
    return [*found, *range(at, len(source) + 1)]


class _Pasted:
    def __init__(self, source: str, clean: str) -> None:
        self._source, self._clean, self._shouted = source, clean, clean != legible(source)
        self._places = places(source)

    def restated(self, result: Result) -> Result:
        edits = tuple(map(self._edit, result.edits))
        return replace(
            result,
            source=self._source,
            text=Revision(self._source, edits).text,
            edits=edits,
            taken_back=tuple(map(self._edit, result.taken_back)),
            alternatives=tuple(replace(a, text=self._text(a.text)) for a in result.alternatives),
        )

    def _text(self, rewrite: str) -> str:
        return Revision(
            self._source, tuple(map(self._edit, align(self._clean, rewrite).edits))
        ).text

    def _edit(self, edit: Edit) -> Edit:
        """Words that it only passes over keep their spelling."""
        start, end = self._places[edit.start], self._places[edit.end]
        hunks = []
        for hunk in differences(self._clean[edit.start : edit.end], edit.new).edits:
            i, j = (self._places[edit.start + at] for at in (hunk.start, hunk.end))
            old = words(self._source[i:j])
            shouted = self._shouted and (not old or any(map(str.isupper, old)))
            hunks.append(Edit(i - start, j - start, hunk.new.upper() if shouted else hunk.new))
        new = Revision(self._source[start:end], tuple(hunks)).text
        return replace(edit, start=start, end=end, new=new)
