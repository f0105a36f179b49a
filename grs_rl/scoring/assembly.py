"""Build a reward from its config."""

from collections.abc import Mapping

from grs_rl.config import rewards as schema
from grs_rl.models.parsers import entity_counter
from grs_rl.models.word_vectors import spacy_vector
from grs_rl.scoring.functions import FunctionReward, import_function
from grs_rl.scoring.signature import signature
from grs_rl.scoring.store import ModelStore
from rewards import Expert, Product, Reward, Shape, Term, readability
from rewards.acceptability import Acceptability, KeptAcceptability
from rewards.ease import ease
from rewards.entailment import Entailment
from rewards.entities import Entities
from rewards.fluency import Fluency
from rewards.guards import GUARDS
from rewards.judge import Faithfulness, FitsJudge, soundness
from rewards.meaning import Meaning
from rewards.score import each_pair
from rewards.simplicity import Simplicity
from rewards.vector_margin import VectorMargin


def build_reward(
    config: schema.RewardConfig,
    store: ModelStore,
    lazy: bool = False,
    callables: Mapping[str, Expert] | None = None,
) -> Reward:
    """A `lazy` reward gives the same totals sooner, but leaves out the parts after a zero.

    `callables` are further factors. Their code cannot be hashed, so they leave no signature.
    """
    mark = "" if callables else signature(config)
    own = [Term(name, FunctionReward(name, f).totals) for name, f in (callables or {}).items()]
    if config.function:
        whole = FunctionReward(config.function, import_function(config.function), mark)
        return Product([Term(config.function, whole.totals), *own]) if own else whole
    terms = [
        Term(
            name,
            _expert(term, store),
            Shape(term.at_least, term.at_most, term.ramp, term.floor, term.power),
        )
        for name, term in config.experts.items()
        if name not in (callables or ())
    ]
    return Product([*terms, *own], mark, skips_vetoed=lazy)


def _expert(term: schema.AnyTerm, store: ModelStore) -> Expert:
    match term:
        case schema.TextTerm():
            return each_pair((vars(readability) | {"ease": ease})[term.kind])
        case schema.GuardTerm():
            return each_pair(GUARDS[term.kind].passes)
        case schema.JudgeTerm() if term.kind == "soundness":
            return Faithfulness(store.judge(term.model), soundness)
        case schema.JudgeTerm():
            reader = Faithfulness if term.kind == "faithfulness" else FitsJudge
            return reader(store.judge(term.model))
        case schema.SimplicityTerm():
            return Simplicity(store.probability(term.model, term.label, term.tokenizer))
        case schema.AcceptabilityTerm():
            return Acceptability(store.probability(term.model, term.label, term.tokenizer))
        case schema.KeptAcceptabilityTerm():
            return KeptAcceptability(store.probability(term.model, term.label, term.tokenizer))
        case schema.EntailmentTerm():
            return Entailment(store.probability(term.model, term.label, term.tokenizer))
        case schema.MeaningTerm():
            return Meaning(store.encoder(term.model))
        case schema.FluencyTerm():
            return Fluency(store.language_model(term.model), store.rarity(term.counts))
        case schema.SpacyTerm() if term.kind == "entities":
            return Entities(entity_counter(term.model))
        case schema.SpacyTerm():
            return each_pair(VectorMargin(spacy_vector(term.model), store.rarity(term.counts)))
        case schema.FunctionTerm():
            return FunctionReward(term.function, import_function(term.function)).totals
