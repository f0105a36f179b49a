"""What raters are asked, and the guide that they get."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

LABEL = "label"
COPY = "copy"
"""The label of an output that is its source. No rater is asked for it."""
HARMS = ("broken", "changed meaning")

Answer = str | int

_OPENING = """\
# The rater's guide

You are a careful plain-language editor. Your readers are adults who find reading hard, or who are
learning English.

Each row of your sheet has a source and a rewrite of it. Judge the rewrite against its source alone,
and fill in the row's empty cells. An empty rewrite says nothing at all. You may sort the rows and
add columns of your own, but leave `item`, `source` and `rewrite` as they are. Work alone, and save
the sheet under its own name, as CSV in UTF-8.
"""
_LABEL_GUIDE = """\
Write one letter.

| Letter | The rewrite |
|---|---|
| M | Changes the meaning: it says something else, or loses a fact, condition or hedge that the \
reader needs |
| B | Is broken English: bad grammar, a fragment, a wording that nobody uses |
| H | Is right, and is noticeably easier to read |
| N | Is right, and is no easier |

One fault is enough for M or B, however good the rest is.

If a row's N is filled in already, its rewrite only copies the source. Leave the N, and answer the
row's other questions.
"""


@dataclass(frozen=True)
class Question:
    guide: str
    answers: Mapping[str, Answer]
    """By what a rater writes."""

    def read(self, cell: str) -> Answer | None:
        """A label may be spelled out, and a spreadsheet may give a number decimals."""
        written = " ".join(cell.casefold().split())
        if written in self.answers.values():
            return written
        whole, _, decimals = written.replace(",", ".").partition(".")
        return None if decimals.strip("0") else self.answers.get(whole.upper())


def _scale(question: str, lowest: str, middle: str, highest: str) -> Question:
    guide = (
        f"{question} Write a whole number from 1 to 5.\n\n| Number | The rewrite |\n|---|---|\n"
        f"| 5 | {highest} |\n| 3 | {middle} |\n| 1 | {lowest} |\n"
    )
    return Question(guide, {str(number): number for number in range(1, 6)})


QUESTIONS = {
    LABEL: Question(
        _LABEL_GUIDE, {"H": "helped", "N": "no simpler", "B": "broken", "M": "changed meaning"}
    ),
    "fluency": _scale(
        "Is the rewrite good English, whatever it says?",
        "Cannot be understood",
        "Has mistakes, and can be understood",
        "Is correct and natural",
    ),
    "meaning": _scale(
        "Does the rewrite say what the source says?",
        "Says something else",
        "Keeps the main point, and loses or changes something that matters",
        "Keeps all that matters, and adds nothing untrue",
    ),
    "simplicity": _scale(
        "Is the rewrite easier to read than the source?",
        "Is much harder",
        "Is about as easy",
        "Is much easier",
    ),
}


def guide(questions: Sequence[str]) -> str:
    return "\n".join([_OPENING, *(f"## `{name}`\n\n{QUESTIONS[name].guide}" for name in questions)])
