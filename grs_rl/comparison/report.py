"""One HTML file that works offline."""

import base64
from collections.abc import Mapping, Sequence
from typing import Any

import jinja2

from grs_rl.comparison.findings import Findings


def render_report(
    title: str,
    sections: Sequence[Findings],
    signature: str = "",
    sentences: Mapping[str, Any] | None = None,
) -> str:
    """Jinja escapes all text, and its `tojson` writes every `<` as an escape."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("grs_rl.comparison", "templates"), autoescape=True
    )
    environment.filters["base64"] = lambda text: base64.b64encode(text.encode()).decode()
    return environment.get_template("report.html").render(
        title=title, sections=sections, signature=signature, data=sentences
    )
