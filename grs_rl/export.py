"""Merge trained weights into a model folder that stock transformers loads."""

import re
from pathlib import Path

from transformers import GenerationConfig

from grs_rl.generation.decoder_only import DecoderOnly
from grs_rl.generation.seq2seq import Seq2Seq
from grs_rl.models.checkpoints import Checkpoint, is_shipped, resolve
from grs_rl.models.judge import HEAD
from grs_rl.models.loading import Task, load_merged, load_tokenizer
from grs_rl.models.traits import TEXT, Traits
from grs_rl.storage.files import read_text, share_weights, writing
from grs_rl.storage.stored import read_json

_CARD = """\
---
language: en
library_name: transformers
license: other
{base_model}tags: [text-simplification, grs-rl]
---

# {name}

`{base}`, fine-tuned with grs-rl (weights `{digest}`). Load it with `AutoModelFor{task}`.
The terms of the base model and of the training data apply to it.
{note}
{details}"""
_LOCAL_LINK = re.compile(r"!?\[([^\]]*)\]\((?!https?:)[^)]*\)")
_ONE_SENTENCE = """
Give it one English sentence at a time. `generate` is set to greedy decoding, which gives grs-rl's
outputs without its safety net.
"""
_ASK = """
Decode greedily after these words, with one English sentence in the place of `{{text}}`:

```text
{request}
```
"""
_NO_NET = """
**This model has no safety net**, so nothing takes back an edit that changes the meaning or breaks
the grammar. Check any rewrite that matters.
"""
_HARM = re.compile(r"(?m)^\| Harmed")
_MEASURED = "Its measured rate of harm without a net is given below.\n"
_UNMEASURED = "Its rate of harm without a net has not been measured.\n"


def export(name: str, out: Path) -> None:
    checkpoint = resolve(name)
    task, traits = _task(checkpoint), checkpoint.traits
    model = load_merged(checkpoint, task, **(HEAD if task == "TokenClassification" else {}))
    tokenizer = load_tokenizer(checkpoint, task == "CausalLM")
    if task == "Seq2SeqLM":
        ours = Seq2Seq(model, tokenizer)
        model.generation_config = GenerationConfig(
            decoder_start_token_id=ours.prompt[0],
            forced_bos_token_id=ours.prompt[1] if len(ours.prompt) > 1 else None,
            eos_token_id=ours.eos,
            pad_token_id=tokenizer.pad_token_id,
            max_new_tokens=min(200, ours.max_tokens - 1),
        )
    details = _details(name, checkpoint)
    note = _ONE_SENTENCE + _about(traits) if task == "Seq2SeqLM" else ""
    if task == "CausalLM":
        note = _ASK.format(
            request=DecoderOnly(model, tokenizer, prompt=traits.prompt).request(TEXT)
        )
    if task in ("Seq2SeqLM", "CausalLM"):
        is_measured = is_shipped(name) and _HARM.search(details)
        note += _NO_NET + (_MEASURED if is_measured else _UNMEASURED)
    card = _CARD.format(
        name=out.name,
        base=checkpoint.base,
        base_model="" if Path(checkpoint.base).is_dir() else f"base_model: {checkpoint.base}\n",
        digest=checkpoint.digest,
        task=task,
        note=note,
        details=details,
    )
    with writing(out):
        model.save_pretrained(out)
        share_weights(out)
        tokenizer.save_pretrained(out)
        traits.save(out)
        (out / "README.md").write_text(card, encoding="utf-8")


def _task(checkpoint: Checkpoint) -> Task:
    config = checkpoint.config
    if checkpoint.adapter:
        hint = str(read_json(checkpoint.adapter / "adapter_config.json").get("task_type"))
    else:
        hint = " ".join(config.architectures or ())
    if re.search("TOKEN_CLS|TokenClassification", hint):
        return "TokenClassification"
    if re.search("SEQ_CLS|Classification", hint):
        return "SequenceClassification"
    if re.search("CAUSAL_LM|CausalLM|LMHead", hint):
        return "CausalLM"
    return "Seq2SeqLM" if config.is_encoder_decoder else "MaskedLM"


def _about(traits: Traits) -> str:
    lines = [f"It is supervised, by {traits.supervision}."] * bool(traits.supervision)
    lines += [f"Put `{traits.prefix}` before every input."] * bool(traits.prefix)
    lines += [
        f"For `{level}`, put `{mark}` before the sentence." for level, mark in traits.marks.items()
    ]
    return "".join(f"{line}\n" for line in lines)


def _details(name: str, checkpoint: Checkpoint) -> str:
    """A run's config, or a shipped adapter's own card, without its links into the package."""
    run = Path(name)
    if not is_shipped(name) and (run / "config.yaml").is_file():
        return f"## Training\n\n```yaml\n{read_text(run / 'config.yaml')}```\n"
    card = (checkpoint.adapter or run) / "README.md"
    return "#" + _LOCAL_LINK.sub(r"\1", read_text(card)) if card.is_file() else ""
