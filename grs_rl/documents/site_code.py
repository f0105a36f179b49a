"""What a site generator runs before a page is Markdown or HTML: templates, shortcodes and MDX."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rewards.edits import Edit, Revision, Span

_FRONT_MATTER = re.compile(
    r"\ufeff?(?:\s*(---|\+\+\+)[ \t]*\r?\n(?![ \t]*\r?\n).*?\n(?:\1|\.\.\.)[ \t]*(?:\r?\n|\Z))?",
    re.DOTALL,
)
"""The parser would also take prose between two rules for it, anywhere in the file."""
_CODE = r"""(?i:(?:\w{1,20}[-_]|source|syntax|java)?
    (?:highlight|code|raw|verbatim|comment|script|style|math|mermaid)[\w-]*+)"""
"""The name of a pair of tags with no prose between them."""
_UP_TO_A_TAG = r"(?:(?!\{[{%]).)*?"
_TEMPLATES = rf"""(?P<php><\?(?:php|=).*?(?:\?>|\Z))
    | \{{%-?\s*(?P<liquid>{_CODE})(?:(?!\{{%-?\s*(?P=liquid)\b).)*?
      \{{%-?\s*end(?P=liquid)\s*-?%\}}
    | \{{\{{[<%]\s*(?P<hugo>{_CODE})(?:(?!\{{\{{[<%]\s*(?P=hugo)\b).)*?
      \{{\{{[<%]\s*/\s*(?P=hugo)\s*[>%]\}}\}}
    | \{{%{_UP_TO_A_TAG}%\}} | \{{\{{[<%]{_UP_TO_A_TAG}[>%]\}}\}}
    | (?P<value>\{{\{{{_UP_TO_A_TAG}\}}\}}+)"""
_FENCE = r"""(?P<fence>^[ \t>]*+(?:(?:[-*+]|\d+[.)])[ \t]+)?(?P<ticks>`{3,}+(?![^\n]*`)|~{3,}+)
    .*?(?:^[ \t>]*+(?P=ticks)[`~]*+[ \t\r]*$|\Z))
    | (?P<span>(?<![`\\])(?P<tick>`++)(?:(?!\n\s*\n).){1,500}?(?<!`)(?P=tick)(?!`))
    | ^[ \t]*+(?P<colons>:{3,}+)[ \t]*\{?(?:code|math|mermaid|raw).*?(?:^[ \t]*(?P=colons)|\Z)"""
_MODULE = r"""(?P<module>^(?:import\s+(?:[{*"']|(?:type\s+)?[\w$]+(?:\s*,\s*[{*]|\s+from\s+["']))
    | export\s+(?:[{*]|(?:const|let|var|default|async|function|class)\b)))"""
_JSX = rf"""(?P<braces>(?<!\\)\{{)
    | <(?=[A-Z])(?P<jsx>{_CODE})(?:(?!<(?P=jsx)\b).)*?</(?P=jsx)>"""
_FLAGS = re.VERBOSE | re.DOTALL | re.MULTILINE
_IN_HTML = re.compile(_TEMPLATES, _FLAGS)
_IN_MARKDOWN = re.compile(rf"{_FENCE}|{_MODULE}|{_TEMPLATES}|(?P<braces>(?<==)\{{|\{{/\*)", _FLAGS)
_IN_MDX = re.compile(f"{_FENCE}|{_MODULE}|{_JSX}", _FLAGS)
_BRACKET_OR_GAP = re.compile(r"[{(\[]|\n[ \t\r]*\n|\Z")


@dataclass(frozen=True)
class Code:
    start: int
    end: int
    is_statement: bool
    """As a shortcode is. A value, such as `{{ name }}`, belongs to its sentence."""
    is_markdown: bool = False
    """A fence or a code span, which only a parser of HTML would not know."""


def body_start(source: str) -> int:
    """After the BOM and the front matter."""
    return matter.end() if (matter := _FRONT_MATTER.match(source)) else 0


def in_html(source: str) -> list[Code]:
    return list(_found(_IN_HTML, source))


def in_markdown(source: str, mdx: bool) -> list[Code]:
    return list(_found(_IN_MDX if mdx else _IN_MARKDOWN, source))


def filled(source: str, spans: list[Span]) -> str:
    """A copy of the same length, in which each span is one plain word to any parser."""
    return Revision(source, tuple(Edit(i, j, "x" * (j - i)) for i, j in spans)).text


def _found(pattern: re.Pattern[str], source: str) -> Iterator[Code]:
    at, ends = body_start(source), _bracket_ends(source) if "braces" in pattern.groupindex else {}
    while match := pattern.search(source, at):
        kind, at = match.lastgroup, match.end()
        if kind == "braces":
            at = ends.get(match.start(), at)
        elif kind == "module":
            at = _statement_end(source, match.start(), ends)
        is_value = kind in ("value", "php", "braces")
        yield Code(match.start(), at, not is_value, kind in ("fence", "span"))


def _bracket_ends(source: str) -> dict[int, int]:
    ends = {}
    for opening, closing in ("{}", "()", "[]"):
        waiting = []
        for match in re.finditer(f"[{re.escape(opening + closing)}]", source):
            if match[0] == opening:
                waiting.append(match.start())
            elif waiting:
                ends[waiting.pop()] = match.end()
    return ends


def _statement_end(source: str, at: int, ends: dict[int, int]) -> int:
    """At the first blank line outside brackets."""
    while (match := _BRACKET_OR_GAP.search(source, at)) and match[0].strip():
        at = ends.get(match.start(), match.end())
    return match.start() if match else at
