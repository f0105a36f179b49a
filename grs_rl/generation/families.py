"""Choose a model's kind of generator: encoder-decoder or decoder-only."""

from transformers import MODEL_FOR_CAUSAL_LM_MAPPING

from grs_rl.errors import UsageError
from grs_rl.generation.decoder_only import DecoderOnly
from grs_rl.generation.generator import Generator
from grs_rl.generation.seq2seq import Seq2Seq
from grs_rl.models.checkpoints import Checkpoint
from grs_rl.models.loading import Model, Task, Tokenizer
from grs_rl.models.traits import Traits


def task_of(checkpoint: Checkpoint) -> Task:
    """It reads only the config, so that an unfit model is refused before its weights load."""
    config = checkpoint.config
    if config.is_encoder_decoder:
        return "Seq2SeqLM"
    if checkpoint.is_decoder_only and type(config) in MODEL_FOR_CAUSAL_LM_MAPPING:
        return "CausalLM"
    raise UsageError(
        f"{checkpoint.base} is a {config.model_type} model, which cannot write a sentence; "
        "choose an encoder-decoder or a decoder-only one"
    )


def generator(
    model: Model, tokenizer: Tokenizer, traits: Traits, temperature: float = 1.0
) -> Generator:
    if model.config.is_encoder_decoder:
        return Seq2Seq(model, tokenizer, temperature, traits.prefix)
    return DecoderOnly(model, tokenizer, temperature, traits.prompt)
