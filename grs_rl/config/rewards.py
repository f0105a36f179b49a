"""What a reward config can set. `docs/rewards.md` explains each expert."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from grs_rl.config.loading import Section, override, read_tree, validate
from rewards.guards import GUARDS

Share = Annotated[float, Field(ge=0, le=1)]


class Term(Section):
    at_least: float | None = None
    at_most: float | None = None
    ramp: tuple[float, float] | None = None
    floor: Share = 0.0
    power: float = 1.0

    @model_validator(mode="after")
    def _ramp_has_a_slope(self) -> Self:
        if self.ramp and (self.ramp[0] == self.ramp[1] or self.power <= 0):
            raise ValueError("a ramp needs two different ends and a positive power")
        return self

    @model_validator(mode="after")
    def _floor_has_a_use(self) -> Self:
        if self.floor and (self.at_least, self.at_most, self.ramp) == (None, None, None):
            raise ValueError("a floor needs at_least, at_most or a ramp")
        return self


class TextTerm(Term):
    kind: Literal[
        "changed",
        "longest_sentence",
        "length",
        "length_ratio",
        "compression",
        "rewriting",
        "reading_ease",
        "ease",
    ]


class GuardTerm(Term):
    kind: Literal[tuple(GUARDS)]  # type: ignore[valid-type]


class JudgeTerm(Term):
    kind: Literal["faithfulness", "soundness", "fits_judge"]
    model: str = "judge"


class ClassifierTerm(Term):
    tokenizer: str | None = None
    """Another model's, for a `model` that ships none."""


class SimplicityTerm(ClassifierTerm):
    kind: Literal["simplicity"]
    model: str = "simplicity"
    label: int | str = 1


class AcceptabilityTerm(ClassifierTerm):
    kind: Literal["acceptability"]
    model: str = "acceptability"
    label: int | str = 1


class KeptAcceptabilityTerm(ClassifierTerm):
    kind: Literal["kept_acceptability"]
    model: str = "acceptability"
    label: int | str = 1


class EntailmentTerm(ClassifierTerm):
    kind: Literal["entailment"]
    model: str = "facebook/bart-large-mnli"
    label: int | str = "entailment"


class MeaningTerm(Term):
    kind: Literal["meaning"]
    model: str = "sentence-transformers/paraphrase-mpnet-base-v2"


class FluencyTerm(Term):
    kind: Literal["fluency"]
    model: str = "distilbert/distilgpt2"
    counts: str | None = None


class SpacyTerm(Term):
    kind: Literal["entities", "vector_margin"]
    model: str = "en_core_web_md"
    counts: str | None = None


class FunctionTerm(Term):
    kind: Literal["function"]
    function: str


AnyTerm = Annotated[
    TextTerm
    | GuardTerm
    | JudgeTerm
    | SimplicityTerm
    | AcceptabilityTerm
    | KeptAcceptabilityTerm
    | EntailmentTerm
    | MeaningTerm
    | FluencyTerm
    | SpacyTerm
    | FunctionTerm,
    Field(discriminator="kind"),
]


class RewardConfig(Section):
    experts: dict[str, AnyTerm] = Field(default_factory=dict)
    function: str | None = None

    @model_validator(mode="after")
    def _has_one_definition(self) -> Self:
        if bool(self.experts) == bool(self.function):
            raise ValueError("a reward needs either 'experts' or 'function'")
        if "reward" in self.experts:
            raise ValueError("'reward' names the total, so no expert can have that name")
        return self

    @property
    def judge(self) -> str | None:
        """The model that it asks for the risk of an edit, if any."""
        return next((t.model for t in self.experts.values() if isinstance(t, JudgeTerm)), None)


def reward_config(name: str | Path, overrides: Sequence[str] = ()) -> RewardConfig:
    return validate(RewardConfig, override(read_tree("reward", name), overrides))
