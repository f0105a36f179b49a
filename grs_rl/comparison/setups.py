"""What besides its weights decides a row's outputs, so that unlike rows are not taken as alike."""

import logging
from collections.abc import Mapping

from grs_rl.config.systems import ModelSystem, SearchSystem, System

logger = logging.getLogger(__name__)

Setup = Mapping[str, str]
"""By heading."""

HEADINGS = ("Net", "Decoding", "Supervision")


def setup_of(system: System | None) -> Setup:
    """Empty for the identity and for a file of outputs."""
    if isinstance(system, SearchSystem):
        models = [getattr(operation, "model", None) for operation in system.operations.values()]
        seen = [_supervision(model) for model in models if model]
        values = ("none", "search", next((each for each in seen if each != "none"), "none"))
    elif isinstance(system, ModelSystem):
        values = (_net(system), _decoding(system), _supervision(system.model))
    else:
        return {}
    return dict(zip(HEADINGS, values, strict=True))


def warn_if_unlike(setups: Mapping[str, Setup]) -> None:
    """A search is plainly another thing, but two models seem to differ only in their weights."""
    models = {name: own for name, own in setups.items() if own and own["Decoding"] != "search"}
    for heading in HEADINGS:
        if len({own[heading] for own in models.values()}) > 1:
            rows = ", ".join(f"{name} ({own[heading]})" for name, own in models.items())
            logger.warning("the rows differ in %s: %s", heading.lower(), rows)


def _net(system: ModelSystem) -> str:
    if not system.uses_judge:
        return "guards" if system.safety_net else "none"
    return f"guards, risk {system.max_risk:g}"


def _decoding(system: ModelSystem) -> str:
    used = {
        "greedy": system.beams == system.best_of == 1,
        f"{system.beams} beams": system.beams > 1,
        f"best of {system.best_of}": system.best_of > 1,
        system.level: system.level != "medium",
        f"copy_bonus {system.copy_bonus:g}": bool(system.copy_bonus),
        "known_swaps": system.known_swaps,
        "drop_brackets": system.drop_brackets,
    }
    return ", ".join(name for name, is_used in used.items() if is_used)


def _supervision(model: str) -> str:
    from grs_rl.models.checkpoints import resolve

    checkpoint = resolve(model)
    unsaid = "instruction-tuned" if checkpoint.is_decoder_only else "none"
    return checkpoint.traits.supervision or unsaid
