"""What a trained model needs said about it, in a file that goes wherever its weights go."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict

from grs_rl.storage.stored import blaming, read_json

_FILE = "traits.json"


class Traits(BaseModel):
    model_config = ConfigDict(frozen=True)

    prefix: str = ""
    """Stands before every input."""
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

    def save(self, folder: Path) -> None:
        if self != Traits():
            text = self.model_dump_json(exclude_defaults=True)
            (folder / _FILE).write_text(text + "\n", encoding="utf-8")
