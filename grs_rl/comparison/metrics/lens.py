"""LENS (Maddela et al., 2023), from its authors' weights, rescaled to run from 0 to 100.

Their package needs pandas 1, which does not import beside NumPy 2.

The weights are `davidheineman/lens`, and an output is scored against its best reference. This is
within 0.001 of `lens-metric` 0.2.0 on a tiny stand-in, and has not been run with the real weights.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from pickle import UnpicklingError

import torch
import transformers
import yaml

from grs_rl.errors import UsageError, first_line
from grs_rl.models import hub
from grs_rl.models.batching import map_batched
from grs_rl.models.checkpoints import Checkpoint
from grs_rl.models.loading import load_tokenizer, max_positions
from grs_rl.models.runtime import Runtime
from grs_rl.storage.files import read_text
from grs_rl.storage.stored import blaming
from rewards.cache import Cached

_REPOSITORY = "davidheineman/lens"
_SETTINGS, _WEIGHTS = "hparams.yaml", "checkpoints/model.ckpt"
_KIND = {"class_identifier": "regression_metric_multi_ref"}
_DESIGN = {"layer": "mix", "pool": "avg", "activations": "Tanh", "final_activation": None}
"""The package's defaults, and all that is built here."""


@dataclass(frozen=True)
class LensFiles:
    weights: Path
    encoder: Checkpoint
    """For its config and tokenizer."""
    standardises: bool

    @classmethod
    def find(cls, folder: str | None) -> "LensFiles":
        """In a folder of the user's, or else on the hub."""
        root = Path(folder).expanduser() if folder else _downloaded()
        if not all((root / name).is_file() for name in (_SETTINGS, _WEIGHTS)):
            raise UsageError(f"{root} must hold {_SETTINGS} and {_WEIGHTS}, as {_REPOSITORY} does")
        try:
            settings = _DESIGN | yaml.safe_load(read_text(root / _SETTINGS))
            name = settings["pretrained_model"]
        except (yaml.YAMLError, TypeError, KeyError):
            raise UsageError(
                f"{root / _SETTINGS} is not LENS's; get it from {_REPOSITORY}"
            ) from None
        for key, value in (_KIND | _DESIGN).items():
            if settings.get(key) != value:
                raise UsageError(f"{root / _SETTINGS}: only LENS with {key}: {value} can be run")
        base = name if Path(name).is_dir() else hub.fetch_tokenizer(name)
        # The package passes this setting where its layer norm's switch belongs.
        found = cls(root / _WEIGHTS, Checkpoint(str(base)), bool(settings.get("train_data", True)))
        found.tensors()
        return found

    def tensors(self) -> dict[str, torch.Tensor]:
        """Mapped and not read, so that they are cheap to check before any long work."""
        try:
            return dict(torch.load(self.weights, "cpu", weights_only=True, mmap=True)["state_dict"])
        except UnpicklingError:
            cause = "it holds more than tensors, and no code in a model is run"
        except (RuntimeError, KeyError, OSError) as error:
            cause = f"{first_line(error)}; download it again"
        raise UsageError(f"cannot read {self.weights} as LENS's weights: {cause}")


def _downloaded() -> Path:
    from huggingface_hub import hf_hub_download

    try:
        settings = Path(hf_hub_download(_REPOSITORY, _SETTINGS))
        hf_hub_download(_REPOSITORY, _WEIGHTS, revision=settings.parent.name)
    except Exception as error:  # The client raises its own, its HTTP library's and OS errors.
        raise UsageError(
            f"cannot fetch {_REPOSITORY} ({first_line(error)}); "
            "download it to a folder, and give --metrics lens=FOLDER"
        ) from None
    return settings.parent


class Lens:
    def __init__(self, files: LensFiles, runtime: Runtime) -> None:
        self._tokenizer, self._runtime = load_tokenizer(files.encoder), runtime
        model = transformers.AutoModel.from_config(files.encoder.config, add_pooling_layer=False)
        saved, self._standardises = files.tensors(), files.standardises
        with blaming(files.weights):
            own = _under("encoder.model.", saved)
            model.load_state_dict({name: own[name] for name in model.state_dict()})
            mix, layers = _under("layerwise_attention.", saved), model.config.num_hidden_layers + 1
            shares = torch.cat([mix[f"scalar_parameters.{at}"] for at in range(layers)])
            self._mix = (mix["gamma"] * shares.softmax(0)).to(runtime.device)
        head = list(_under("estimator.ff.", saved).values())
        self._head = list(zip(head[::2], head[1::2], strict=True))
        self._model, self._vectors = runtime.for_inference(model), Cached(self._embed)

    def __call__(self, cases: Sequence[Sequence[str]]) -> list[dict[str, float]]:
        """A case is a source, an output and its references, of which the best one counts."""
        texts = [text for case in cases for text in case]
        vectors = dict(zip(texts, self._vectors([text.lower() for text in texts]), strict=True))
        return [{"lens": self._score(torch.stack([vectors[t] for t in case]))} for case in cases]

    def _score(self, vectors: torch.Tensor) -> float:
        source, output, references = torch.broadcast_tensors(vectors[0], vectors[1], vectors[2:])
        parts = [source, output, references]
        for other in (references, source):
            parts += [output * other, (output - other).abs()]
        hidden = torch.cat(parts, dim=-1)
        for at, (weight, bias) in enumerate(self._head):
            hidden = torch.nn.functional.linear(hidden.tanh() if at else hidden, weight, bias)
        return 100 * float(torch.special.ndtr(hidden.max()))

    def _embed(self, texts: list[str]) -> list[torch.Tensor]:
        return map_batched(self._embed_batch, texts, self._runtime.batch_size(16))

    @torch.inference_mode()
    def _embed_batch(self, texts: list[str]) -> list[torch.Tensor]:
        """The mean over tokens of a mix of all layers, each standardised over the whole text."""
        inputs = self._tokenizer(
            texts,
            padding=True,
            truncation=True,
            max_length=max_positions(self._model, self._tokenizer) - 2,
            return_tensors="pt",
        ).to(self._runtime.device)
        states = torch.stack(self._model(**inputs, output_hidden_states=True).hidden_states, dim=1)
        found = []
        for state, mask in zip(states, inputs["attention_mask"].bool(), strict=True):
            own = state[:, mask]  # [layers, tokens, width]
            if self._standardises:
                own = torch.nn.functional.layer_norm(own, own.shape[1:], eps=1e-12)
            found.append((self._mix @ own.mean(dim=1)).cpu())
        return found


def _under(prefix: str, saved: dict[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    return {name.removeprefix(prefix): v for name, v in saved.items() if name.startswith(prefix)}
