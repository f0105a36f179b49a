"""What `--trace` shows."""

from dataclasses import replace

from grs_rl.api import load_reward
from grs_rl.systems.result import Result, Simplifier
from search import Step


def traced(system: Simplifier) -> Simplifier:
    """A one-pass system's rewrite as a path of one step, scored by the `grs` reward."""
    reward = load_reward("grs")

    def simplify(sentences: list[str]) -> list[Result]:
        results = system(sentences)
        before, after = reward(sentences, sentences), reward(sentences, [r.text for r in results])
        return [
            replace(r, path=(Step("rewrite", r.text, (), old, new),) if r.text != r.source else ())
            for r, old, new in zip(results, before, after, strict=True)
        ]

    return lambda sentences: simplify(list(sentences))


def trace_lines(result: Result) -> str:
    lines = [result.source]
    for step in result.path:
        words = f" [{', '.join(step.words)}]" if step.words else ""
        scores = f"{step.before.total:.3f} -> {_shown(step.after.total, step.after.vetoed_by)}"
        lines += [f"  {step.operation}{words} {scores}", f"    {step.text}"]
    for why in result.why:
        lines += [
            f"  lost in round {number}: {loser.operation} "
            f"{_shown(loser.score, loser.vetoed_by)}, threshold {loser.bar:.3f}\n    {loser.text}"
            for number, losers in enumerate(why.losers, start=1)
            for loser in losers
        ]
        lines.append(f"  stopped: {why.stop}")
    return "\n".join(lines) + "\n"


def _shown(score: float, vetoed_by: str | None) -> str:
    return f"{score:.3f}" + (f" (fails {vetoed_by})" if vetoed_by else "")
