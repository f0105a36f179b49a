"""What a trained model needs said about it, in a file that goes wherever its weights go."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict

from grs_rl.errors import UsageError
from grs_rl.storage.stored import blaming, read_json

TEXT = "{text}"
PROMPT = f"Rewrite this sentence in simpler words. Keep its meaning.\n\n{TEXT}"

_FILE = "traits.json"


class Traits(BaseModel):
    model_config = ConfigDict(frozen=True)

    prefix: str = ""
    """Stands before every input."""
    prompt: str = PROMPT
    """What a decoder-only model is asked."""
    marks: dict[str, str] = {}
    """For each level that the weights have learned, what stands before a source."""
    supervision: str = ""
    """The complex-simple pairs that it has seen, if any."""
    caution: str = ""
    """What every comparison has to say of it, after its name."""

    @classmethod
    def of(cls, folder: Path) -> "Traits":
        with blaming(path := folder / _FILE):
            return cls(**read_json(path)) if path.is_file() else cls()

    def asked(self, prefix: str | None, prompt: str | None, task: str) -> "Traits":
        """With a config's prefix or prompt, where it sets one, for a model of this task."""
        if prefix and task != "Seq2SeqLM":
            raise UsageError("prefix is only for a seq2seq model")
        if prompt and task != "CausalLM":
            raise UsageError("prompt is only for a decoder-only model")
        if prompt is not None and prompt.count(TEXT) != 1:
            raise UsageError(f"a prompt needs {TEXT} once, where the sentence goes")
        given = {"prefix": prefix, "prompt": prompt}
        return self.model_copy(update={k: v for k, v in given.items() if v is not None})

    def save(self, folder: Path) -> None:
        if self != Traits():
            text = self.model_dump_json(exclude_defaults=True)
            (folder / _FILE).write_text(text + "\n", encoding="utf-8")
