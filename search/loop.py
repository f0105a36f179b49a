"""The greedy search of the thesis's section 4.4, for many sentences at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rewards import Reward, Score
from rewards.text import words

_LOSERS_KEPT = 3


class UnsupportedTextError(Exception):
    """A parser or a model cannot take this text. Its sentence is left as it was."""

    def __init__(self, text: str, reason: str) -> None:
        super().__init__(reason)
        self.text = text


@dataclass(frozen=True)
class Candidate:
    text: str
    words: tuple[str, ...] = ()
    """What the operation banned, cut, moved or replaced."""


@dataclass(frozen=True)
class Step:
    operation: str
    text: str
    words: tuple[str, ...]
    before: Score
    after: Score


@dataclass(frozen=True)
class Loser:
    operation: str
    text: str
    score: float
    bar: float
    """What its operation's threshold asked for. A loser over it was beaten by a better one."""
    vetoed_by: str | None = None


@dataclass(frozen=True)
class Why:
    """What a path does not show."""

    losers: tuple[tuple[Loser, ...], ...] = ()
    """The best few of each round. A last round that nobody won has no step."""
    stop: str = "it may take no more steps"


@dataclass(frozen=True)
class Draft:
    """A source and the edits made to it so far."""

    source: str
    path: tuple[Step, ...] = ()
    reward_calls: int = 0
    problem: str | None = None
    why: Why = Why()

    @property
    def text(self) -> str:
        return self.path[-1].text if self.path else self.source


Propose = Callable[[Sequence[Draft]], list[list[Candidate]]]


@dataclass(frozen=True)
class Operation:
    name: str
    propose: Propose
    threshold: float

    def accepts(self, before: Score, after: Score) -> bool:
        """Equation 4.4. A vetoed candidate never passes."""
        return after.total > self.bar(before) and after.total != 0

    def bar(self, before: Score) -> float:
        """Below 0, a gain is still a rise."""
        return before.total * (self.threshold if before.total >= 0 else 2 - self.threshold)


@dataclass(frozen=True)
class Search:
    operations: Sequence[Operation]
    reward: Reward
    max_steps: int | None = None
    """Never more than twice the source's words, so that the search always ends."""
    keep: Literal["last", "best"] = "last"
    """A threshold below 1 accepts worse sentences, so the last may not be the best."""

    def __call__(self, sources: Sequence[str]) -> list[Draft]:
        if isinstance(sources, str):
            raise TypeError("a search takes a list of sentences, not one string")
        drafts = {source: Draft(source) for source in sources}
        scores: dict[str, dict[str, Score]] = {source: {} for source in drafts}
        active = [draft for draft in drafts.values() if self._may_go_on(draft)]
        while active:
            try:
                proposals = self._propose(active)
            except UnsupportedTextError as error:
                refused = {draft.source for draft in active if draft.text == error.text}
                if not refused:
                    raise
                drafts |= {source: Draft(source, problem=str(error)) for source in refused}
                active = [draft for draft in active if draft.source not in refused]
                continue
            self._score_new(active, proposals, scores)
            rounds = [
                (draft, _after_a_round(draft, options, scores[draft.source]))
                for draft, options in zip(active, proposals, strict=True)
            ]
            drafts |= {new.source: new for _, new in rounds}
            active = [new for old, new in rounds if new.path != old.path and self._may_go_on(new)]
        return [self._finish(drafts[source], len(scores[source])) for source in sources]

    def _propose(self, drafts: Sequence[Draft]) -> list[list[tuple[Operation, Candidate]]]:
        """A text that is already on the path is no candidate, which rules out cycles."""
        proposals: list[list[tuple[Operation, Candidate]]] = [[] for _ in drafts]
        for operation in self.operations:
            found = operation.propose(drafts)
            for draft, options, candidates in zip(drafts, proposals, found, strict=True):
                visited = {draft.source, *(step.text for step in draft.path)}
                options += [
                    (operation, c) for c in candidates if words(c.text) and c.text not in visited
                ]
        return proposals

    def _score_new(
        self,
        drafts: Sequence[Draft],
        proposals: Sequence[Sequence[tuple[Operation, Candidate]]],
        scores: dict[str, dict[str, Score]],
    ) -> None:
        pairs = dict.fromkeys(
            (draft.source, text)
            for draft, options in zip(drafts, proposals, strict=True)
            for text in (draft.text, *(candidate.text for _, candidate in options))
            if options and text not in scores[draft.source]
        )
        if pairs:
            found = self.reward([source for source, _ in pairs], [text for _, text in pairs])
            for (source, text), score in zip(pairs, found, strict=True):
                scores[source][text] = score

    def _may_go_on(self, draft: Draft) -> bool:
        limit = 2 * len(words(draft.source))
        return len(draft.path) < min(limit, self.max_steps or limit)

    def _finish(self, draft: Draft, reward_calls: int) -> Draft:
        path, why = draft.path, draft.why
        if self.keep == "best" and path:
            totals = [path[0].before.total, *(step.after.total for step in path)]
            if (best := totals.index(max(totals))) < len(path):
                path, why = path[:best], Why(why.losers[:best], "no later step scored as well")
        return replace(draft, path=path, reward_calls=reward_calls, why=why)


def _after_a_round(
    draft: Draft, options: Sequence[tuple[Operation, Candidate]], scores: dict[str, Score]
) -> Draft:
    step = _best_step(draft, options, scores)
    others = dict.fromkeys(
        Loser(
            operation.name,
            found.text,
            score.total,
            operation.bar(scores[draft.text]),
            score.vetoed_by,
        )
        for operation, found in options
        for score in [scores[found.text]]
        if not (step and found.text == step.text)
    )
    best = sorted(others, key=lambda loser: -loser.score)[:_LOSERS_KEPT]
    why = Why((*draft.why.losers, tuple(best)))
    if step:
        return replace(draft, path=(*draft.path, step), why=why)
    stop = "no candidate passed its threshold" if options else "there was no new candidate"
    return replace(draft, why=replace(why, stop=stop))


def _best_step(
    draft: Draft, options: Sequence[tuple[Operation, Candidate]], scores: dict[str, Score]
) -> Step | None:
    """Of equal scores, the first wins: the earlier operation, then its earlier candidate."""
    steps = (
        Step(operation.name, found.text, found.words, scores[draft.text], scores[found.text])
        for operation, found in options
        if operation.accepts(scores[draft.text], scores[found.text])
    )
    return max(steps, key=lambda step: step.after.total, default=None)
