"""What is still hard in a text, and which of a glossary's terms are still in it."""

from dataclasses import asdict
from typing import Any

from grs_rl.data.pasted import legible
from grs_rl.documents.cleaning import places
from grs_rl.documents.masking import protected_spans
from grs_rl.evaluation.flags import flags
from grs_rl.evaluation.grade import count
from grs_rl.systems.glossary_terms import Terms


def remaining(text: str, required: Terms | None) -> dict[str, Any]:
    """Places are those of the text as it is given, with its soft hyphens and ligatures."""
    clean, at = legible(text), places(text)
    terms = required(clean).edits if required else ()
    protected = protected_spans(clean) if terms else []
    return {
        "counts": asdict(count(clean)),
        "flags": [{"kind": f.kind, "start": at[f.start], "end": at[f.end]} for f in flags(clean)],
        "terms": [
            {"start": at[term.start], "end": at[term.end], "new": term.new}
            for term in terms
            if not any(start < term.end and term.start < end for start, end in protected)
        ],
    }
