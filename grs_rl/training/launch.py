"""Run a recipe: check what is cheap to check, gather its data, build its learner, train."""

from functools import partial
from itertools import islice
from pathlib import Path

from grs_rl.cluster import Cluster
from grs_rl.config import recipes as schema
from grs_rl.data import corpora
from grs_rl.datasets import samples
from grs_rl.datasets.dataset import Dataset
from grs_rl.datasets.paraphrases import chosen_pairs, read_pairs
from grs_rl.datasets.selection import select
from grs_rl.models.checkpoints import resolve
from grs_rl.scoring.store import ModelStore
from grs_rl.storage.locks import writing_folder
from grs_rl.storage.stored import read_log
from grs_rl.training.classifier import ClassifierLearner
from grs_rl.training.judge import JudgeLearner
from grs_rl.training.loop import Learner, fit
from grs_rl.training.mlm import MlmLearner
from grs_rl.training.paraphraser import ParaphraserLearner
from grs_rl.training.ppo.diagnostics import review
from grs_rl.training.ppo.learner import PpoLearner
from grs_rl.training.run_folder import RunFolder
from grs_rl.training.starts import with_its_start


def run_recipe(
    recipe: schema.AnyRecipe, out: Path, resume: bool, trust_code: bool, given: str | None = None
) -> None:
    """`given` is the text of the file that `data.input` names in the run folder."""
    store, run = ModelStore(recipe), RunFolder(out)
    cluster = Cluster(store.runtime.device, recipe.trackers, str(out / "trackers"))
    with writing_folder(out):
        cluster.on_main(lambda: run.check(recipe, resume, trust_code))
        if given:
            cluster.on_main(lambda: run.keep_given(given))
        if isinstance(recipe, schema.TrlRecipe):
            from grs_rl.training.trl_trainers import fit_with_trl

            stop_signal = fit_with_trl(recipe, run, store, cluster)
        else:
            started = cluster.on_main(partial(with_its_start, recipe, run))
            learner = build_learner(started, store, cluster, run)
            stop_signal = fit(learner, recipe, run, cluster)
        if isinstance(recipe, schema.PpoRecipe) and cluster.is_main:
            review(read_log(out / "metrics.jsonl"))
    if stop_signal:
        raise KeyboardInterrupt(stop_signal)


def build_learner(
    recipe: schema.OwnRecipe, store: ModelStore, cluster: Cluster, run: RunFolder
) -> Learner:
    runtime, seed = store.runtime, recipe.seed
    match recipe:
        case schema.PpoRecipe():
            return PpoLearner(recipe, samples.practice(recipe), store, cluster)
        case schema.DistillRecipe():
            from grs_rl.datasets.teachers import best_rewrites

            found = best_rewrites(recipe, samples.sources(recipe.data, seed), store, run.rewrites)
            return ParaphraserLearner(recipe, Dataset.holding_out(found, 32), runtime, cluster)
        case schema.SupervisedRecipe():
            from grs_rl.datasets.supervision import supervised_pairs, supervision

            resolve(recipe.model)  # A wrong name should not wait for the examples to be made.
            data = cluster.on_main(lambda: supervised_pairs(recipe.data, seed, store))
            pupil = ParaphraserLearner(recipe, data, runtime, cluster)
            pupil.trainable.gains(supervision=supervision(recipe.data))
            return pupil
        case schema.ParaphraserRecipe():
            pairs = samples.without_test_sentences(read_pairs(recipe.data), recipe.data.exclude)
            resolve(recipe.model)
            pairs = cluster.on_main(lambda: chosen_pairs(pairs, recipe.data, store))
            data = Dataset.holding_out(samples.shuffled(pairs, seed), most=100)
            return ParaphraserLearner(recipe, data, runtime, cluster)
        case schema.SimplicityRecipe():
            data = samples.simplicity(recipe.data, seed)
            return ClassifierLearner(recipe, data, runtime, cluster, num_labels=2)
        case schema.AcceptabilityRecipe():
            data = samples.acceptability(recipe.data, seed)
            return ClassifierLearner(recipe, data, runtime, cluster, num_labels=2)
        case schema.JudgeRecipe():
            from grs_rl.datasets.judge_data import judge_examples

            resolve(recipe.model)
            data = cluster.on_main(lambda: judge_examples(recipe.data, seed))
            return JudgeLearner(recipe, data, runtime, cluster)
        case schema.MlmRecipe():
            sentences = cluster.on_main(lambda: _simple_sentences(recipe.data, seed, store))
            data = Dataset.holding_out([(text, None) for text in sentences], most=200)
            return MlmLearner(recipe, data, runtime, cluster)


def _simple_sentences(data: schema.MlmData, seed: int, store: ModelStore) -> list[str]:
    """The user's sentences as they are, or a selection from Wikipedia with its labels unseen."""
    if data.input:
        return samples.shuffled(samples.own_sentences(data.input, data), seed)
    sides = (corpora.wikipedia(side, 2 * data.corpus_size, seed) for side in ("simple", "complex"))
    pool = samples.shuffled([sentence for side in sides for sentence in side], seed)
    pool = samples.without_test_sentences(pool, data.exclude)
    return list(islice(select(pool, store.classifier(data.classifier, 1)), data.corpus_size))
