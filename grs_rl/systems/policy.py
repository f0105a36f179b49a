"""A model that simplifies in one pass: a trained policy, or the plain paraphraser."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from grs_rl.systems.result import Alternative, Result
from grs_rl.systems.safety import SafetyNet
from rewards import Reward


class Writer(Protocol):
    max_tokens: int

    def fits(self, texts: Sequence[str], /) -> list[bool]: ...

    def best(self, texts: Sequence[str], beams: int, /) -> list[list[str]]:
        """Up to `beams` finished rewrites of each text, likeliest first."""

    def samples(self, texts: Sequence[str], count: int, /) -> list[list[str]]:
        """The finished ones of `count` draws for each text."""


@dataclass(frozen=True)
class Policy:
    writer: Writer
    net: SafetyNet
    beams: int = 1
    reward: Reward | None = None
    """Needed for `best_of` and `alternatives`."""
    best_of: int = 1
    alternatives: int = 0
    trim: Callable[[str], str] = str
    """What the writer is given in a source's place. The net still checks against the source."""

    def __call__(self, sentences: Sequence[str]) -> list[Result]:
        distinct = list(dict.fromkeys(sentences))
        fitting = [s for s, fits in zip(distinct, self.writer.fits(distinct), strict=True) if fits]
        results = dict(zip(fitting, self._simplify(fitting), strict=True))
        too_long = f"over {self.writer.max_tokens} tokens"
        return [results.get(s) or Result(s, s, skipped=too_long) for s in sentences]

    def _simplify(self, sources: Sequence[str]) -> list[Result]:
        prompts = list(map(self.trim, sources))
        options = self.writer.best(prompts, self.beams)
        if self.best_of > 1:
            drawn = self.writer.samples(prompts, self.best_of - 1)
            pooled = [
                [*likeliest[:1], *more] for likeliest, more in zip(options, drawn, strict=True)
            ]
            options = [[each.text for each in ranked] for ranked in self._ranked(sources, pooled)]
        results = [self._choose(*row) for row in zip(sources, options, strict=True)]
        return self._with_alternatives(results) if self.alternatives else results

    def _choose(self, source: str, texts: Sequence[str]) -> Result:
        calls = len(texts) if self.best_of > 1 else 0
        texts = [text for text in texts if text]
        if not texts:
            return Result(source, source, skipped="the model wrote no whole sentence")
        rejected = self.net.broken(source, texts[0])
        safe = self.net.passing(source, texts[1:]) if rejected else texts
        text = safe[0] if safe else self.net.salvage(source, texts[0])
        return Result(source, text, rejected=rejected, reward_calls=calls)

    def _with_alternatives(self, results: Sequence[Result]) -> list[Result]:
        """Twice the beams, since the net rejects some and others differ only in their tokens."""
        sources = [result.source for result in results]
        beams = self.writer.best(list(map(self.trim, sources)), 2 * self.alternatives)
        pooled = [
            [result.text, *self.net.passing(result.source, texts)]
            for result, texts in zip(results, beams, strict=True)
        ]
        return [
            replace(
                r,
                alternatives=tuple(ranked[: self.alternatives]),
                reward_calls=r.reward_calls + len(ranked),
            )
            for r, ranked in zip(results, self._ranked(sources, pooled), strict=True)
        ]

    def _ranked(
        self, sources: Sequence[str], pooled: Sequence[Sequence[str]]
    ) -> list[list[Alternative]]:
        if self.reward is None:
            raise ValueError("ranking rewrites needs a reward")
        return rank(self.reward, sources, pooled)


def rank(
    reward: Reward, sources: Sequence[str], pooled: Sequence[Sequence[str]]
) -> list[list[Alternative]]:
    """Each source's distinct rewrites, best first. Of equal scores, the earlier wins."""
    options = [list(dict.fromkeys(texts)) for texts in pooled]
    repeated = [source for source, texts in zip(sources, options, strict=True) for _ in texts]
    scores = iter(reward(repeated, [text for texts in options for text in texts]))
    scored = ([Alternative(text, next(scores).total) for text in texts] for texts in options)
    return [sorted(row, key=lambda each: -each.reward) for row in scored]
