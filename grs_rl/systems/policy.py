"""A seq2seq model that simplifies in one pass: a trained policy, or the plain paraphraser."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grs_rl.generation.rewriter import Rewriter
from grs_rl.systems.result import Result
from rewards import Reward, guards

_SAFETY_RULES = (
    guards.well_formed,
    guards.no_repetition,
    guards.real_words,
    guards.nothing_invented,
    guards.nothing_lost,
    guards.same_logic,
    guards.same_roles,
    guards.same_limits,
    guards.same_articles,
)
_FALLBACK_BEAMS = 5


def broken_rules(source: str, text: str) -> tuple[str, ...]:
    return tuple(rule.__name__ for rule in _SAFETY_RULES if not rule(source, text))


@dataclass(frozen=True)
class Policy:
    rewriter: Rewriter
    beams: int = 1
    safety_net: bool = False
    reranker: Reward | None = None
    best_of: int = 1

    def __call__(self, sentences: Sequence[str]) -> list[Result]:
        distinct = list(dict.fromkeys(sentences))
        fitting = [
            s for s, fits in zip(distinct, self.rewriter.fits(distinct), strict=True) if fits
        ]
        results = dict(zip(fitting, self._simplify(fitting), strict=True))
        too_long = f"over {self.rewriter.max_tokens} tokens"
        return [results.get(s) or Result(s, s, skipped=too_long) for s in sentences]

    def _simplify(self, sources: Sequence[str]) -> list[Result]:
        options = self.rewriter.best(sources, self.beams)
        if self.reranker is not None:
            options = self._rerank(sources, options, self.reranker)
        results = [self._choose(*row) for row in zip(sources, options, strict=True)]

        # Few sentences need a second choice, so only they pay for a beam search.
        unsafe = [at for at, r in enumerate(results) if r.rejected and r.text == r.source]
        wider = self.rewriter.best([sources[at] for at in unsafe], _FALLBACK_BEAMS)
        for at, texts in zip(unsafe, wider, strict=True):
            results[at] = replace(results[at], text=self._choose(sources[at], texts).text)
        return results

    def _choose(self, source: str, texts: Sequence[str]) -> Result:
        calls = len(texts) if self.reranker else 0
        texts = [text for text in texts if text]
        if not texts:
            return Result(source, source, skipped="the model wrote no whole sentence")
        if not self.safety_net:
            return Result(source, texts[0], reward_calls=calls)
        safe = next((text for text in texts if not broken_rules(source, text)), source)
        return Result(source, safe, rejected=broken_rules(source, texts[0]), reward_calls=calls)

    def _rerank(
        self, sources: Sequence[str], likeliest: Sequence[Sequence[str]], reward: Reward
    ) -> list[list[str]]:
        """The likeliest rewrite and `best_of - 1` samples, in order of reward."""
        drawn = self.rewriter.samples(sources, self.best_of - 1)
        options = [list(dict.fromkeys([*a[:1], *b])) for a, b in zip(likeliest, drawn, strict=True)]
        repeated = [source for source, texts in zip(sources, options, strict=True) for _ in texts]
        scores = iter(reward(repeated, [text for texts in options for text in texts]))
        totals = [{text: next(scores).total for text in texts} for texts in options]
        return [sorted(total, key=total.__getitem__, reverse=True) for total in totals]
