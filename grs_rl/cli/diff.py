"""`--format diff`: a text with each edit marked in place, as `git diff --word-diff` does."""

from grs_rl.cli.terminal import printable
from grs_rl.systems.result import Result

_RED, _GREEN, _RESET = "\x1b[31m", "\x1b[32m", "\x1b[0m"


def diff_line(result: Result, colour: bool) -> str:
    """Controls in the text are spelled out, so that the only ones left are the colours."""

    def marked(text: str, marks: str, code: str) -> str:
        shown = marks[:2] + printable(text) + marks[2:]
        return "" if not text else code + shown + _RESET if colour else shown

    pieces, at = [], 0
    for edit in result.edits:
        pieces.append(printable(result.source[at : edit.start]))
        pieces.append(marked(result.source[edit.start : edit.end], "[--]", _RED))
        pieces.append(marked(edit.new, "{++}", _GREEN))
        at = edit.end
    return ("".join(pieces) + printable(result.source[at:])).replace("\n", " ") + "\n"
