"""GRPO and RLOO for decoder-only policies: TRL's trainers, with our rewards and run folder."""

from collections.abc import Sequence
from itertools import compress
from pathlib import Path
from typing import Any

import torch
import transformers
from tqdm import tqdm
from transformers.trainer_utils import get_last_checkpoint

from grs_rl.cluster import Cluster
from grs_rl.config.recipes import DecoderOnlyRecipe
from grs_rl.datasets.samples import sources
from grs_rl.errors import UsageError
from grs_rl.generation.chat import answer, prompt
from grs_rl.models.checkpoints import resolve
from grs_rl.models.loading import load_tokenizer
from grs_rl.scoring.assembly import build_reward
from grs_rl.scoring.store import ModelStore
from grs_rl.storage.stored import check_folder
from grs_rl.training.finetuning import Trainable
from grs_rl.training.loop import describe, start_trackers, stop_signals
from grs_rl.training.optimisation import check_finite
from grs_rl.training.run_folder import RunFolder
from grs_rl.training.supervised import short_enough


def fit_with_trl(
    recipe: DecoderOnlyRecipe, run: RunFolder, store: ModelStore, cluster: Cluster
) -> int:
    """Train to the last step and return 0, or to a stop signal and return its number."""
    try:
        import datasets
        import trl
    except ImportError:
        raise UsageError(f"{recipe.kind} needs TRL; get it with: pip install trl") from None
    if not resolve(recipe.model).is_decoder_only:  # TRL would take it, and misread its outputs.
        raise UsageError(f"{recipe.model} is not decoder-only: train an encoder-decoder with ppo")
    texts = sources(recipe.data, recipe.seed)
    trainable = Trainable(recipe, "CausalLM", store.runtime)
    trainable.cast_lora_inputs(True)  # TRL samples outside autocast.
    tokenizer = load_tokenizer(trainable.start, reads_markup=True)
    texts = list(compress(texts, short_enough(trainable, texts, recipe.max_tokens)))
    texts *= -(-recipe.batch_size // len(texts))  # TRL drops a batch that is not full.
    reward = build_reward(recipe.reward, store, lazy=True)

    def simplification(completions: Sequence[str], source: Sequence[str], **_: Any) -> list[float]:
        return [score.total for score in reward(source, list(map(answer, completions)))]

    family = recipe.kind.upper()
    settings = getattr(trl, f"{family}Config")(**_settings(recipe, run, store, cluster))
    settings._n_gpu = min(settings.n_gpu, 1)  # TRL refuses one process that sees several GPUs.
    describe(run, recipe, trainable, texts, cluster)
    if last := cluster.on_main(lambda: get_last_checkpoint(settings.output_dir)):
        check_folder(Path(last))
    if "wandb" in recipe.trackers:  # TRL logs to the run that is open.
        start_trackers(recipe, run, cluster)
    with stop_signals() as received:
        trainer = getattr(trl, f"{family}Trainer")(
            trainable.model,
            simplification,
            settings,
            datasets.Dataset.from_list(
                [{"prompt": prompt(tokenizer, t), "source": t} for t in texts]
            ),
            processing_class=tokenizer,
            callbacks=[_IntoRunFolder(run, trainable, cluster, received)],
        )
        trainer.remove_callback(transformers.PrinterCallback)
        trainer.train(resume_from_checkpoint=last)
    stop = max(cluster.gather(received), default=0)
    cluster.finish_trackers()
    return stop


def _settings(
    recipe: DecoderOnlyRecipe, run: RunFolder, store: ModelStore, cluster: Cluster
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


class _IntoRunFolder(transformers.TrainerCallback):
    def __init__(
        self, run: RunFolder, trainable: Trainable, cluster: Cluster, signals: list[int]
    ) -> None:
        self._run, self._trainable, self._cluster, self._signals = run, trainable, cluster, signals

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._cluster.on_main(lambda: self._run.rewind_logs(state.global_step))
        self._bar = tqdm(
            total=state.max_steps,
            initial=state.global_step,
            unit="step",
            disable=not self._cluster.is_main,
        )

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        check_finite(
            (p for p in self._trainable.model.parameters() if p.requires_grad), state.global_step
        )
        if self._cluster.gather(self._signals):
            control.should_save = control.should_training_stop = True

    def on_log(self, args: Any, state: Any, control: Any, **given: Any) -> None:
        if "reward" in given["logs"] and self._cluster.is_main:
            self._run.append("metrics.jsonl", [{**given["logs"], "step": state.global_step}])
            self._bar.set_postfix(reward=f"{given['logs']['reward']:.3f}", refresh=False)
            self._bar.update()

    def on_save(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        if self._cluster.is_main:
            self._run.publish(self._trainable.folder_name, self._trainable.export)
