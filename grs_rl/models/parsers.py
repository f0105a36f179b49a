"""Load spaCy's pipeline, alone or with benepar, and the word vectors that come with it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

from grs_rl.errors import UsageError
from rewards.cache import Cached

if TYPE_CHECKING:
    from spacy.language import Language

SPACY_MODEL = "en_core_web_md"


@cache
def load_spacy(name: str = SPACY_MODEL) -> Language:
    return _fresh_spacy(name)


def _fresh_spacy(name: str) -> Language:
    import spacy

    try:
        return spacy.load(name)
    except OSError:
        command = (
            "grs-rl fetch spacy" if name == SPACY_MODEL else f"python -m spacy download {name}"
        )
        raise UsageError(f"the spaCy model {name} is missing; get it with: {command}") from None


def entity_counter(name: str) -> Cached[str, int]:
    nlp = load_spacy(name)
    others = [pipe for pipe in nlp.pipe_names if pipe not in ("ner", "entity_ruler")]
    return Cached(lambda texts: [len(doc.ents) for doc in nlp.pipe(texts, disable=others)])


def load_benepar(name: str, spacy_name: str) -> Language:
    """A fresh spaCy pipeline that ends in benepar's parser. spaCy's own tags are kept."""
    try:
        import benepar  # noqa: F401  (importing it registers the spaCy component)
    except ImportError:
        raise UsageError("benepar is missing; get it with: pip install benepar==0.2.0") from None
    nlp = _fresh_spacy(spacy_name)
    try:
        with _special_tokens_method():
            nlp.add_pipe("benepar", config={"model": name, "disable_tagger": True})
    except LookupError:
        command = f"python -c \"import benepar; benepar.download('{name}')\""
        raise UsageError(f"the benepar model {name} is missing; get it with: {command}") from None
    return nlp


@contextmanager
def _special_tokens_method() -> Iterator[None]:
    """Lend tokenizers the method that benepar calls while loading and transformers 5 lacks."""
    from transformers import PreTrainedTokenizerBase

    def with_special_tokens(self: Any, ids: list[int]) -> list[int]:
        opening = [] if self.cls_token_id is None else [self.cls_token_id]
        return [
            *opening,
            *ids,
            self.eos_token_id if self.sep_token_id is None else self.sep_token_id,
        ]

    base: Any = PreTrainedTokenizerBase
    base.build_inputs_with_special_tokens = with_special_tokens
    try:
        yield
    finally:
        del base.build_inputs_with_special_tokens
