"""How far a run has come: its step, and the validation scores of its start and its best weights."""

import logging
import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from grs_rl.config.recipes import Validation

logger = logging.getLogger(__name__)

_START = "start/"
"""Before the name of a validation score that the starting model had."""
_KEPT = "kept/"
"""Before the name of one that the published weights have."""
_FEW = 30


def validates(config: Validation, step: int, last: int) -> bool:
    return step == last or bool(config.every and step % config.every == 0)


@dataclass
class Progress:
    step: int = 0
    best: float | None = None
    memory: dict[str, float] = field(default_factory=dict)

    def note_start(self, scores: Mapping[str, float]) -> None:
        self.memory |= {_START + name: value for name, value in scores.items()}

    def note(
        self, step: int, scores: Mapping[str, float], keep_best: bool
    ) -> tuple[dict[str, float], bool]:
        """What to log of a step's validation, and whether its first score is the best so far."""
        score = next(iter(scores.values()), None)
        best = -math.inf if self.best is None else self.best
        improved = score is not None and best < score < math.inf
        self.step, self.best = step, score if improved else self.best
        if improved if self.is_choosing(keep_best) else scores:
            self.memory |= {_KEPT + name: value for name, value in {**scores, "step": step}.items()}
        start = {k: v for k, v in self.memory.items() if step == 1 and k.startswith(_START)}
        return {f"validation/{name}": value for name, value in scores.items()} | start, improved

    def is_choosing(self, keep_best: bool) -> bool:
        """Until a step has been validated, there is no best one, and the latest is published."""
        return keep_best and self.best is not None

    def sum_up(self, held_out: int) -> None:
        """Progress is stated on the same examples, since each training step has other ones."""
        memory = self.memory
        kept = {key.removeprefix(_KEPT): v for key, v in memory.items() if key.startswith(_KEPT)}
        if step := kept.pop("step", None):
            doubt = ", which are too few to show progress" if held_out < _FEW else ""
            logger.info("step %d, on %d held-out examples%s:", step, held_out, doubt)
        for name, value in kept.items():
            start = memory.get(_START + name)
            before = "" if start is None else f" (at the start {start:.4f})"
            logger.info("validation %s: %.4f%s", name, value, before)
