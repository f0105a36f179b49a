"""GRPO and RLOO for decoder-only policies: TRL's trainers, with our rewards and run folder."""

import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from itertools import compress
from pathlib import Path
from typing import Any

import torch
import transformers
from tqdm import tqdm
from transformers.trainer_utils import get_last_checkpoint

from grs_rl.cluster import Cluster
from grs_rl.config.recipes import TrlRecipe
from grs_rl.datasets.samples import practice
from grs_rl.errors import UsageError
from grs_rl.generation.decoder_only import DecoderOnly
from grs_rl.generation.families import task_of
from grs_rl.models.checkpoints import resolve
from grs_rl.scoring.assembly import build_reward
from grs_rl.scoring.store import ModelStore
from grs_rl.storage.files import write_atomically
from grs_rl.storage.stored import check_folder, read_json, to_json
from grs_rl.training.finetuning import Trainable
from grs_rl.training.loop import describe, start_trackers, stop_signal, stop_signals
from grs_rl.training.optimisation import check_finite
from grs_rl.training.ppo.validation import Validator
from grs_rl.training.progress import Progress, validates
from grs_rl.training.run_folder import RunFolder
from grs_rl.training.supervised import short_enough


def fit_with_trl(recipe: TrlRecipe, run: RunFolder, store: ModelStore, cluster: Cluster) -> int:
    """Train to the last step and return 0, or to a stop signal and return its number."""
    try:
        import datasets
        import trl
    except ImportError:
        raise UsageError(f"{recipe.kind} needs TRL; get it with: pip install trl") from None
    if task_of(resolve(recipe.model)) != "CausalLM":  # TRL would misread its outputs.
        raise UsageError(f"{recipe.model} is not decoder-only: train an encoder-decoder with ppo")
    texts = practice(recipe)
    trainable = Trainable(recipe, "CausalLM", store.runtime)
    trainable.cast_lora_inputs(True)  # TRL samples outside autocast.
    policy = DecoderOnly(trainable.model, trainable.tokenizer, prompt=trainable.traits.prompt)
    texts = list(compress(texts, short_enough(trainable, texts, recipe.max_tokens)))
    reward = build_reward(recipe.reward, store, lazy=True)
    validator = Validator(recipe.validation, texts, reward, store.runtime, cluster)
    texts = texts[validator.taken :]
    texts *= -(-recipe.batch_size // len(texts))  # TRL drops a batch that is not full.

    def simplification(
        completion_ids: Sequence[Sequence[int]], source: Sequence[str], **_: Any
    ) -> list[float]:
        return [score.total for score in reward(source, list(map(policy.text, completion_ids)))]

    family = recipe.kind.upper()
    settings = getattr(trl, f"{family}Config")(**_settings(recipe, run, store, cluster))
    settings._n_gpu = min(settings.n_gpu, 1)  # TRL refuses one process that sees several GPUs.
    describe(run, recipe, trainable, texts, cluster)
    if last := cluster.on_main(lambda: get_last_checkpoint(settings.output_dir)):
        check_folder(Path(last))
    if "wandb" in recipe.trackers:  # TRL logs to the run that is open.
        start_trackers(recipe, run, cluster)
    with stop_signals() as received:
        books = _IntoRunFolder(
            recipe, run, trainable, partial(validator, policy), cluster, received
        )
        trainer = getattr(trl, f"{family}Trainer")(
            trainable.model,
            simplification,
            settings,
            datasets.Dataset.from_list([{"prompt": policy.request(t), "source": t} for t in texts]),
            processing_class=trainable.tokenizer,
            callbacks=[books],
        )
        trainer.remove_callback(transformers.PrinterCallback)
        trainer.train(resume_from_checkpoint=last)
    stop = stop_signal(received, cluster)
    cluster.finish_trackers()
    books.progress.sum_up(len(validator.data.sources))
    return stop


def _settings(
    recipe: TrlRecipe, run: RunFolder, store: ModelStore, cluster: Cluster
) -> dict[str, Any]:
    episodes = recipe.batch_size * recipe.samples_per_source
    passes, rest = divmod(episodes, recipe.micro_batch_size * cluster.size)
    if rest:
        raise UsageError("micro_batch_size x processes must divide batch_size x samples_per_source")
    return {
        "output_dir": str(run.checkpoint.parent),
        "seed": recipe.seed,
        "max_steps": recipe.steps,
        "num_generations": recipe.samples_per_source,
        "per_device_train_batch_size": recipe.micro_batch_size,
        "gradient_accumulation_steps": passes,
        "max_completion_length": recipe.max_tokens,
        "temperature": recipe.temperature,
        "beta": recipe.kl_coefficient,
        "learning_rate": recipe.optimizer.learning_rate,
        "lr_scheduler_type": "constant_with_warmup",
        "warmup_steps": recipe.optimizer.warmup_steps,
        "max_grad_norm": recipe.optimizer.max_grad_norm,
        "disable_dropout": True,
        "gradient_checkpointing": False,
        "use_cpu": store.runtime.device.type == "cpu",
        "bf16": store.runtime.dtype == torch.bfloat16,
        "fp16": store.runtime.dtype == torch.float16,
        "logging_steps": 1,
        "disable_tqdm": True,
        "save_steps": recipe.checkpoint_every,
        "save_total_limit": 1,
        "report_to": list(recipe.trackers),
    }


@dataclass
class _IntoRunFolder(transformers.TrainerCallback):
    recipe: TrlRecipe
    run: RunFolder
    trainable: Trainable
    validate: Callable[[], dict[str, float]]
    cluster: Cluster
    signals: list[int]
    progress: Progress = field(default_factory=Progress)

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self.cluster.on_main(lambda: self.run.rewind_logs(state.global_step))
        if not state.global_step:
            self.progress.note_start(self._validated())
        elif (saved := _progress_file(args, state)).is_file():
            self.progress = Progress(**read_json(saved))
        self._saved_at = time.monotonic()
        self._bar = tqdm(
            total=state.max_steps,
            initial=state.global_step,
            unit="step",
            disable=not self.cluster.is_main,
        )

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        step, config = state.global_step, self.recipe.validation
        check_finite((p for p in self.trainable.model.parameters() if p.requires_grad), step)
        scores = self._validated() if validates(config, step, state.max_steps) else {}
        self._logged, self._improved = self.progress.note(step, scores, config.keep_best)
        [waited] = self.cluster.reduce([time.monotonic() - self._saved_at], "MAX")
        control.should_save |= self._improved or waited > 60 * self.recipe.checkpoint_minutes
        if stop_signal(self.signals, self.cluster):
            control.should_save = control.should_training_stop = True

    def on_log(self, args: Any, state: Any, control: Any, **given: Any) -> None:
        if "reward" in given["logs"] and self.cluster.is_main:
            logged = {**given["logs"], **self._logged, "step": state.global_step}
            self.run.append("metrics.jsonl", [logged])
            self._bar.set_postfix(reward=f"{logged['reward']:.3f}", refresh=False)
            self._bar.update()

    def on_save(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._saved_at = time.monotonic()
        if self.cluster.is_main:
            write_atomically(_progress_file(args, state), to_json(asdict(self.progress)))
            if self._improved or not self.progress.is_choosing(self.recipe.validation.keep_best):
                self.run.publish(self.trainable.folder_name, self.trainable.export)

    def _validated(self) -> dict[str, float]:
        self.trainable.model.eval()
        scores = self.validate()
        self.trainable.model.train()  # TRL files its own numbers by this mode.
        return scores


def _progress_file(args: Any, state: Any) -> Path:
    return Path(args.output_dir, f"checkpoint-{state.global_step}", "progress.json")
