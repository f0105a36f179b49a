"""Load each model once, however many experts and operations use it."""

import re
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from grs_rl.config.hardware import Hardware
from grs_rl.engine.classifier import EngineClassifier
from grs_rl.engine.conversions import converted, suits_engine
from grs_rl.engine.encoder import EngineEncoder
from grs_rl.engine.judge import engine_judge
from grs_rl.errors import UsageError
from grs_rl.models.checkpoints import resolve
from grs_rl.models.classifier import Backbone, Classifier
from grs_rl.models.encoder import SentenceEncoder
from grs_rl.models.judge import EditJudge
from grs_rl.models.language_model import LanguageModel
from grs_rl.models.runtime import Runtime
from grs_rl.models.word_vectors import WordVectors, spacy_vector
from grs_rl.storage.files import iter_lines
from rewards.cache import Cached
from rewards.edits import Revision
from rewards.judge import Judge
from rewards.meaning import Encode, Vectors
from rewards.rarity import Rarity
from search.detectors import Attended

T = TypeVar("T")

_ENCODINGS_KEPT = 2048
_WORDS_AT_ONCE = 256
_SPACY_PACKAGE = re.compile(r"en_\w+")


class ModelStore:
    def __init__(self, hardware: Hardware) -> None:
        self.hardware, self.runtime = hardware, Runtime.choose(hardware)
        self._rounds = suits_engine(hardware)
        self._loaded: dict[Hashable, Any] = {}
        self._caches: list[Cached[Any, Any]] = []

    def classifier(
        self, name: str, label: int | str, tokenizer: str | None = None
    ) -> Classifier | EngineClassifier:
        checkpoint, own = resolve(name, tokenizer), ("classifier", name, label, tokenizer)
        if self._rounds and (folder := converted(checkpoint, "roberta")):
            return self._once(own, lambda: EngineClassifier(folder, checkpoint.base, label))
        key = ("backbone", checkpoint.base, checkpoint.adapter is None, tokenizer)
        backbone = self._once(key, lambda: Backbone(checkpoint, self.runtime))
        return self._once(own, lambda: Classifier(backbone, checkpoint, label))

    def probability(
        self, name: str, label: int | str, tokenizer: str | None = None
    ) -> Cached[Any, float]:
        classifier = self.classifier(name, label, tokenizer)
        return self._once(("probability", classifier), lambda: self._cached(classifier))

    def attention(
        self, name: str, layer: int, tokenizer: str | None = None
    ) -> Cached[str, Attended]:
        classifier = self.classifier(name, 1, tokenizer)
        if layer > classifier.layers:
            raise UsageError(f"detector.layer: {name} has only {classifier.layers} layers")
        attend = partial(classifier.attention, layer=layer)
        return self._once(("attention", classifier, layer), lambda: self._cached(attend))

    def encoder(self, name: str) -> Cached[str, Vectors]:
        def load() -> Encode:
            folder = converted(resolve(name), "mpnet") if self._rounds else None
            return EngineEncoder(folder) if folder else self._encoder(name)

        return self._once(("encodings", name), lambda: self._cached(load(), _ENCODINGS_KEPT))

    def language_model(self, name: str) -> Cached[str, float]:
        return self._once(
            ("lm", name), lambda: self._cached(LanguageModel(resolve(name), self.runtime))
        )

    def judge(self, name: str) -> Cached[Revision, Revision | None]:
        def load() -> Judge:
            checkpoint = resolve(name)
            return engine_judge(checkpoint, self.hardware) or EditJudge(checkpoint, self.runtime)

        return self._once(("judge", name), lambda: self._cached(load()))

    def word_vectors(self, name: str) -> WordVectors:
        """From a spaCy package, such as en_core_web_lg, or else from a sentence encoder."""
        if _SPACY_PACKAGE.fullmatch(name):
            vector = spacy_vector(name)
            return WordVectors(lambda words: list(map(vector, words)))
        encode = partial(self._encoder(name), batch_size=_WORDS_AT_ONCE)
        return self._once(("words", name), lambda: WordVectors(encode))

    def rarity(self, corpus: str | None) -> Rarity:
        if corpus and not any(line.strip() for line in iter_lines(Path(corpus))):
            raise UsageError(f"{corpus} has no words to count")
        lines = (line for line in iter_lines(Path(corpus)) if line.strip()) if corpus else ()
        return self._once(("rarity", corpus), lambda: Rarity(lines))

    def _encoder(self, name: str) -> SentenceEncoder:
        return self._once(("encoder", name), lambda: SentenceEncoder(resolve(name), self.runtime))

    def _cached(
        self, compute: Callable[[list[Any]], Sequence[T]], capacity: int = 50_000
    ) -> Cached[Any, T]:
        self._caches.append(Cached(compute, capacity))
        return self._caches[-1]

    def forget_texts(self) -> None:
        """Empty the caches. A cached value's last digits depend on the batch that made it."""
        for cache in self._caches:
            cache.clear()

    def _once(self, key: Hashable, load: Callable[[], T]) -> T:
        if key not in self._loaded:
            self._loaded[key] = load()
        loaded: T = self._loaded[key]
        return loaded
