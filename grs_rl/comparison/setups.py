"""What besides its weights decides a row's outputs, so that unlike rows are not taken as alike."""

from collections.abc import Mapping

from grs_rl.config.systems import ModelSystem, SearchSystem, System

Setup = Mapping[str, str]
"""By heading."""

HEADINGS = ("Net", "Decoding", "Supervision", "Glossary")


def setup_of(system: System | None) -> Setup:
    """Empty for the identity and for a file of outputs."""
    glossary = {"Glossary": system.glossary} if system and system.glossary else {}
    if isinstance(system, SearchSystem):
        models = [getattr(operation, "model", None) for operation in system.operations.values()]
        seen = [_supervision(model) for model in models if model]
        values = ("none", "search", next((each for each in seen if each != "none"), "none"))
    elif isinstance(system, ModelSystem):
        values = (_net(system), _decoding(system), _supervision(system.model))
    else:
        return glossary
    return dict(zip(HEADINGS[:3], values, strict=True)) | glossary


def unlike(setups: Mapping[str, Setup]) -> list[str]:
    """A search is plainly another thing, but two models seem to differ only in their weights."""
    models = {n: own for n, own in setups.items() if own.get("Decoding", "search") != "search"}
    differences = []
    for heading in HEADINGS:
        values = {name: own.get(heading, "none") for name, own in models.items()}
        if len(set(values.values())) > 1:
            rows = ", ".join(f"{name} ({value})" for name, value in values.items())
            differences.append(f"the rows differ in {heading.lower()}: {rows}")
    return differences


def caution_of(system: System | None) -> str:
    if not isinstance(system, ModelSystem):
        return ""
    from grs_rl.models.checkpoints import resolve

    return resolve(system.model).traits.caution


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
    }
    return ", ".join(name for name, is_used in used.items() if is_used)


def _supervision(model: str) -> str:
    from grs_rl.models.checkpoints import resolve

    checkpoint = resolve(model)
    unsaid = "instruction-tuned" if checkpoint.is_decoder_only else "none"
    return checkpoint.traits.supervision or unsaid
