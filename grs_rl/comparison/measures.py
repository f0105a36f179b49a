"""How each measure is named and shown, and which way is better."""

from grs_rl.comparison.setups import HEADINGS

USUAL = {
    "sari": "SARI",
    "add": "Add",
    "keep": "Keep",
    "delete": "Delete",
    "bleu": "BLEU",
    "bertscore": "BERTScore",
    "bertscore/precision": "BERTScore precision",
    "bertscore/recall": "BERTScore recall",
    "lens": "LENS",
    "fkgl": "FKGL",
    "length": "Words",
    "copy_rate": "Copies %",
    "split_rate": "Splits %",
    "entailed": "Entailed %",
    "faithful": "Faithful %",
    "reward": "Reward",
    "seconds": "Seconds",
    "reward_calls": "Reward calls",
    "training_seconds": "Training seconds",
    "break_even": "Break-even",
}
"""The headings of a comparison, in the order of its table."""
_OTHER_HEADINGS = {
    "interval": "95% interval",
    "validation/sari": "Val. SARI",
    "validation/reward": "Val. reward",
    "validation/accuracy": "Val. accuracy",
    "validation/auc": "Val. AUC",
    "validation/log_likelihood": "Val. log-likelihood",
    "validation/fkgl": "Val. FKGL",
    "validation/copy_rate": "Val. copies %",
    "start": "Start",
    "kl": "KL",
    "loss": "Loss",
    "steps": "Steps",
}
_STUDY_HEADINGS = {
    "helped": "Helped %",
    "harmed": "Harmed %",
    "no_simpler": "No simpler %",
    "broken": "Broken %",
    "changed_meaning": "Changed meaning %",
    "fluency": "Fluency",
    "meaning": "Meaning",
    "simplicity": "Simplicity",
}
_NAMES = {key: f"share {key}" for key in ("helped", "harmed", "faithful", "entailed")}
_NAMES |= {key: f"SARI for {key}" for key in ("add", "keep", "delete")}
_LOWER_IS_BETTER = {
    *("fkgl", "length", "copy_rate", "validation/fkgl", "validation/copy_rate", "harmed"),
    *("seconds", "reward_calls", "training_seconds", "break_even", "loss", "kl"),
}
_OUT_OF_100 = ("sari", "add", "keep", "delete", "bleu", "lens")
_TWO_DECIMALS = (*_OUT_OF_100, "fkgl", "length", "fluency", "meaning", "simplicity")


def heading(key: str) -> str:
    return USUAL.get(key) or _OTHER_HEADINGS.get(key) or _STUDY_HEADINGS.get(key, key)


def measure_name(key: str) -> str:
    """As it stands in a sentence."""
    words = _NAMES.get(key, key).replace("/", " ").replace("_", " ").split()
    acronyms = ("sari", "bleu", "bertscore", "lens", "fkgl", "kl")
    return " ".join(heading(word) if word in acronyms else word for word in words)


def is_column(name: str) -> bool:
    """A table may have it already, by key or by heading."""
    known = {**USUAL, **_OTHER_HEADINGS}
    taken = (*known, *known.values(), *HEADINGS, "system", "name", "rank", "p", "runs", "signature")
    is_test = name.endswith(("_p", "_interval", "p_values"))
    return is_test or name.lower() in (each.lower().removesuffix(" %") for each in taken)


def scale(key: str) -> int:
    """A share is kept as a fraction, and shown as a percentage."""
    return 100 if heading(key).endswith("%") else 1


def shown(key: str, score: float) -> str:
    is_coarse = scale(key) > 1 or key.removeprefix("validation/") in _TWO_DECIMALS
    return f"{score * scale(key):.{2 if is_coarse else 3}f}"


def lower_is_better(key: str | None) -> bool:
    return key in _LOWER_IS_BETTER
