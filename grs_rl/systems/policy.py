"""A model that simplifies in one pass: a trained policy, `plain`, or the paraphraser."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Protocol, TypeVar, runtime_checkable

from grs_rl.systems.result import Alternative, Result
from grs_rl.systems.safety import TOO_LONG, SafetyNet, Verdict
from rewards import Reward
from rewards.ease import ease
from rewards.edits import Revision
from rewards.judge import soundness

T = TypeVar("T")

_CAUTION = 6
_EASY_ENOUGH = 0.1
"""A rewrite that still saves this share of the effort is not worth the time of a retry."""


class Writer(Protocol):
    max_tokens: int

    def fits(self, texts: Sequence[str], /) -> list[bool]: ...

    def best(self, texts: Sequence[str], beams: int, /) -> list[list[str]]:
        """Up to `beams` finished rewrites of each text, likeliest first."""


@runtime_checkable
class Sampler(Protocol):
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
    mark: str = ""
    """Stands before a source, to ask for a level that the weights have learned."""
    retries: int = 0
    """The beams that are tried where the net leaves little of a rewrite."""

    def __call__(self, sentences: Sequence[str]) -> list[Result]:
        distinct = list(dict.fromkeys(sentences))
        fitting = list(compress(distinct, self.writer.fits([self.mark + s for s in distinct])))
        results = dict(zip(fitting, self._simplify(fitting), strict=True))
        too_long = f"over {self.writer.max_tokens} tokens"
        return [results.get(s) or Result(s, s, skipped=too_long) for s in sentences]

    def _simplify(self, sources: Sequence[str]) -> list[Result]:
        prompts = self._prompts(sources)
        written = self.writer.best(prompts, self.beams)
        if self.best_of == 1:
            results = self._retried(list(map(_first_safe, sources, self._netted(sources, written))))
        elif not isinstance(self.writer, Sampler):
            raise ValueError("best_of needs a writer that samples")
        else:
            drawn = self.writer.samples(prompts, self.best_of - 1)
            pooled = [[*best[:1], *more] for best, more in zip(written, drawn, strict=True)]
            results = self._best_rewarded(sources, self._netted(sources, pooled))
        return self._with_alternatives(results) if self.alternatives else results

    def _prompts(self, sources: Sequence[str]) -> list[str]:
        return [self.mark + source for source in sources]

    def _netted(
        self, sources: Sequence[str], written: Sequence[Sequence[str]]
    ) -> list[list[Verdict]]:
        texts = [[text for text in dict.fromkeys(own) if text] for own in written]
        return _by_source(self.net, sources, texts)

    def _retried(self, results: Sequence[Result]) -> list[Result]:
        """Another wording may be safe where the first was not."""
        lost = (r for r in results if r.taken_back and self.retries)
        sources = [r.source for r in lost if ease(r.source, r.text) < _EASY_ENOUGH]
        written = self.writer.best(self._prompts(sources), self.retries) if sources else []
        others = dict(zip(sources, self._netted(sources, written), strict=True))
        return [_most_useful(result, others.get(result.source, ())) for result in results]

    def _best_rewarded(
        self, sources: Sequence[str], netted: Sequence[Sequence[Verdict]]
    ) -> list[Result]:
        rankings = self._ranked(sources, [[v.kept.text for v in own] for own in netted])
        results = []
        for source, own, ranked in zip(sources, netted, rankings, strict=True):
            best = [verdict for verdict in own if verdict.kept.text == ranked[0].text]
            results.append(replace(_first_safe(source, best), reward_calls=len(ranked)))
        return results

    def _with_alternatives(self, results: Sequence[Result]) -> list[Result]:
        """Twice the beams, since the net rejects some and others differ only in their tokens."""
        sources = [result.source for result in results]
        beams = self.writer.best(self._prompts(sources), 2 * self.alternatives)
        netted = [[v for v in own if v.kept.edits] for own in self._netted(sources, beams)]
        pooled = [
            [result.text, *(verdict.kept.text for verdict in own)]
            for result, own in zip(results, netted, strict=True)
        ]
        return list(map(self._listing, results, netted, self._ranked(sources, pooled)))

    def _listing(
        self, result: Result, others: Sequence[Verdict], ranked: Sequence[Alternative]
    ) -> Result:
        """A copy gives way to a safe rewrite that scores higher."""
        calls = result.reward_calls + len(ranked)
        best = [verdict for verdict in others if verdict.kept.text == ranked[0].text]
        if best and not result.edits:
            result = replace(_first_safe(result.source, best), rejected=result.rejected)
        return replace(result, alternatives=tuple(ranked[: self.alternatives]), reward_calls=calls)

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
    scores = _by_source(reward, sources, options)
    scored = (
        [Alternative(text, score.total) for text, score in zip(*row, strict=True)]
        for row in zip(options, scores, strict=True)
    )
    return [sorted(row, key=lambda each: -each.reward) for row in scored]


def _by_source(
    of_pairs: Callable[[Sequence[str], Sequence[str]], Sequence[T]],
    sources: Sequence[str],
    options: Sequence[Sequence[str]],
) -> list[list[T]]:
    """One call for all sources' texts, with its results in their groups."""
    repeated = [source for source, texts in zip(sources, options, strict=True) for _ in texts]
    found = iter(of_pairs(repeated, [text for texts in options for text in texts]))
    return [[next(found) for _ in texts] for texts in options]


def usefulness(revision: Revision) -> float:
    """The reading effort that a rewrite saves, discounted steeply for any doubt about it.

    Without the discount, the best of several would often be the one that fooled the judge.
    """
    saved = max(0.0, ease(revision.source, revision.text))
    return saved * math.pow(soundness(revision), _CAUTION)


def _most_useful(first: Result, others: Sequence[Verdict]) -> Result:
    best = max(others, key=lambda verdict: usefulness(verdict.kept), default=None)
    if best is None or usefulness(best.kept) <= usefulness(Revision(first.source, first.edits)):
        return first
    return replace(first, text=best.kept.text, edits=best.kept.edits, taken_back=best.taken_back)


def _first_safe(source: str, verdicts: Sequence[Verdict]) -> Result:
    """The first rewrite that the net leaves whole, or else what it leaves of the very first."""
    if not verdicts:
        return Result(source, source, skipped="the model wrote no whole sentence")
    first = verdicts[0]
    if TOO_LONG in first.reasons:
        return Result(source, source, skipped=TOO_LONG)
    chosen = next((verdict for verdict in verdicts if not verdict.reasons), first)
    return Result(
        source,
        chosen.kept.text,
        rejected=first.reasons,
        edits=chosen.kept.edits,
        taken_back=chosen.taken_back,
    )
