"""What a system config can set. The presets in `configs/systems` explain each key."""

from typing import Annotated, Literal

from pydantic import (
    Field,
    NonNegativeFloat,
    PositiveFloat,
    PositiveInt,
    ValidationInfo,
    field_validator,
)

from grs_rl.config.hardware import Hardware
from grs_rl.config.loading import Section
from grs_rl.config.rewards import RewardConfig, Share, SimplicityTerm

MAX_REWRITES = 64

Level = Literal["light", "medium", "strong"]
Terms = tuple[Annotated[str, Field(pattern=r"\S")], ...]


class Styled(Section):
    keep_words: Terms = ()
    glossary: str | None = None
    """A table of terms to keep and to replace, or `plain` for the bundled one."""


class IdentitySystem(Styled):
    kind: Literal["identity"]


class Decoding(Section):
    model: str
    tokenizer: str | None = None
    prefix: str | None = None
    """Before every input of a seq2seq model. Unset: the one that it was trained with."""
    prompt: str | None = None
    """What a decoder-only model is asked, with `{text}` for the sentence. Unset: likewise."""
    beams: PositiveInt = 1
    temperature: PositiveFloat = 1.0
    max_tokens: PositiveInt = 128
    batch_size: PositiveInt = 64


class LevelRisks(Section):
    light: Share = 0.04
    medium: Share = 0.08
    strong: Share = 0.3


class NetJudge(Section):
    model: str = "judge"
    levels: LevelRisks = LevelRisks()
    max_risk: Share | None = None
    """An edit over this is taken back. Unset, it follows the level. At 1, no judge is loaded."""


class ModelSystem(Decoding, Styled, Hardware):
    kind: Literal["model"]
    safety_net: bool = False
    judge: NetJudge = NetJudge()
    level: Level = "medium"
    retries: Annotated[int, Field(ge=0, le=MAX_REWRITES)] = 3
    """The beams that the safety net tries where it has left little of a rewrite."""
    best_of: Annotated[int, Field(ge=1, le=MAX_REWRITES)] = 1
    alternatives: Annotated[int, Field(ge=0, le=MAX_REWRITES)] = 0
    reward: RewardConfig

    @property
    def uses_reward(self) -> bool:
        return self.best_of > 1 or self.alternatives > 0

    @property
    def max_risk(self) -> float:
        by_level: float = getattr(self.judge.levels, self.level)
        return by_level if self.judge.max_risk is None else self.judge.max_risk

    @property
    def uses_judge(self) -> bool:
        return self.safety_net and self.judge.max_risk != 1


class Detector(Section):
    min_idf: NonNegativeFloat = 0.0
    spare_names: bool = False
    counts: str | None = None


class IdfDetector(Detector):
    kind: Literal["idf"]


class AttentionDetector(Detector):
    kind: Literal["attention"]
    model: str = "simplicity"
    """Unset in a search, it is the reward's simplicity classifier."""
    tokenizer: str | None = None
    layer: PositiveInt = 2
    ratio: PositiveFloat = 1.0
    words_only: bool = False


class FunctionDetector(Detector):
    kind: Literal["function"]
    function: str


AnyDetector = Annotated[
    AttentionDetector | IdfDetector | FunctionDetector, Field(discriminator="kind")
]


class Operation(Section):
    threshold: NonNegativeFloat


class Paraphrase(Operation, Decoding):
    kind: Literal["paraphrase"]
    detector: AnyDetector
    candidates: PositiveInt = 1
    same_stem: bool = False
    remember: Literal["nothing", "source", "path"] = "nothing"

    def attending_with(self, classifier: SimplicityTerm) -> "Paraphrase":
        """Unless the detector names a classifier of its own, or needs none."""
        detector = self.detector
        if not isinstance(detector, AttentionDetector) or "model" in detector.model_fields_set:
            return self
        names = {"model": classifier.model, "tokenizer": detector.tokenizer or classifier.tokenizer}
        return self.model_copy(update={"detector": detector.model_copy(update=names)})


class Delete(Operation):
    kind: Literal["remove", "extract"]
    min_words: PositiveInt = 3
    max_candidates: PositiveInt | None = None


class Reorder(Operation):
    kind: Literal["reorder"]
    min_words: PositiveInt = 1
    to_front: bool = False
    max_candidates: PositiveInt | None = None


class Substitute(Operation):
    kind: Literal["substitute"]
    model: str | None = None
    top_k: PositiveInt = 5
    vectors: str = "sentence-transformers/all-MiniLM-L6-v2"
    counts: str | None = None
    min_idf: NonNegativeFloat = 9.0
    min_similarity: float = 0.45
    same_tags: bool = False
    max_words: PositiveInt | None = None


class FunctionOperation(Operation):
    kind: Literal["function"]
    function: str


AnyOperation = Annotated[
    Paraphrase | Delete | Reorder | Substitute | FunctionOperation, Field(discriminator="kind")
]


class Parser(Section):
    spacy: str = "en_core_web_md"
    benepar: str | None = None


class SearchSystem(Styled, Hardware):
    kind: Literal["search"]
    reward: RewardConfig
    operations: Annotated[dict[str, AnyOperation], Field(min_length=1)]
    parser: Parser = Parser()
    max_steps: PositiveInt | None = None
    keep: Literal["last", "best"] = "last"

    @field_validator("operations")
    @classmethod
    def _share_the_classifier(
        cls, operations: dict[str, AnyOperation], info: ValidationInfo
    ) -> dict[str, AnyOperation]:
        terms = info.data["reward"].experts.values() if "reward" in info.data else ()
        shared = next((term for term in terms if isinstance(term, SimplicityTerm)), None)
        return {
            name: each.attending_with(shared) if shared and isinstance(each, Paraphrase) else each
            for name, each in operations.items()
        }


System = IdentitySystem | ModelSystem | SearchSystem
AnySystem = Annotated[System, Field(discriminator="kind")]
