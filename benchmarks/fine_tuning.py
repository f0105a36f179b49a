"""Does it matter which sentences the masked LM is fine-tuned on? (The paper's figures 1 and 3.)

python benchmarks/fine_tuning.py runs/fine-tuning

Each model gets the SARI of a search that only substitutes, so that nothing dilutes the difference,
and is scored on gold substitutions. A rerun continues where the last one stopped.
"""

import json
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from machine import print_row

import grs_rl
from grs_rl.comparison.statistics import interval, resampled_sari
from grs_rl.data import corpora
from grs_rl.data.benchmarks import load_test_set
from grs_rl.data.registry import locate
from grs_rl.datasets.samples import shuffled
from grs_rl.datasets.selection import select
from grs_rl.evaluation.metrics import Evaluator
from grs_rl.evaluation.sari import sari_parts
from grs_rl.models.checkpoints import resolve
from grs_rl.models.masked_lm import MaskedLm
from grs_rl.scoring.store import ModelStore
from grs_rl.storage.files import read_lines
from grs_rl.systems.assembly import system_config
from grs_rl.systems.search_assembly import assemble_search
from rewards.morphology import all_forms
from rewards.text import zipf

BASE = "google-bert/bert-base-uncased"
SIZES = (256, 1024)
SENTENCES = 100
ONLY_SUBSTITUTE = [f"operations.{name}=null" for name in ("remove", "extract", "reorder")]
ONLY_SUBSTITUTE += ["max_steps=2", "operations.substitute.max_words=2"]


def models(folder: Path, store: ModelStore) -> Iterator[tuple[str, str]]:
    yield "No fine-tuning", BASE
    most = max(SIZES)
    sides = {side: corpora.wikipedia(side, 2 * most, 0) for side in ("complex", "simple")}
    pool = shuffled([sentence for side in sides.values() for sentence in side], 0)
    texts = {
        "random": lambda: pool,
        "complex-labelled": lambda: sides["complex"],
        "simple-labelled": lambda: sides["simple"],
        "selected": lambda: select(pool, store.probability("simplicity", 1)),
    }
    for size in SIZES:
        for kind, sentences in texts.items():
            run, corpus = folder / f"{kind}-{size}", folder / f"{kind}-{size}.txt"
            if not (run / "adapter").is_dir():
                corpus.write_text("\n".join(islice(sentences(), size)), encoding="utf-8")
                settings = {"data.input": corpus, "min_steps": 1, "optimizer.warmup_steps": 2}
                grs_rl.train("mlm", run, overrides=settings, resume=run.is_dir())
            yield f"{size:,} {kind}", str(run)


def gold_substitutions() -> dict[str, list[tuple[str, str, set[str]]]]:
    """(sentence, word, substitutes). NNSeval is drawn from BenchLS, which holds LexMTurk."""
    tsar = (line.split("\t") for line in read_lines(locate("lexical/tsar2022_en_test_gold.tsv")))
    nns = (line.split("\t") for line in read_lines(locate("lexical/NNSeval.txt")))
    return {
        "TSAR-2022": [(text, word, set(gold)) for text, word, *gold in tsar],
        "NNSeval": [(t, w, {each.partition(":")[2] for each in gold}) for t, w, _, *gold in nns],
    }


def substitution_quality(model: str, store: ModelStore) -> dict[str, list[float]]:
    """For each gold word: whether the first new suggestion is a gold one, and how common it is."""
    suggest = MaskedLm(resolve(model), store.runtime, top_k=10)
    found: dict[str, list[float]] = {"zipf": []}
    for name, rows in gold_substitutions().items():
        starts = [text.lower().index(word.lower()) for text, word, _ in rows]
        queries = [(t, [(at, at + len(w))]) for (t, w, _), at in zip(rows, starts, strict=True)]
        firsts = [
            next((option for option in options if option not in all_forms(word)), "")
            for (_, word, _), [options] in zip(rows, suggest(queries), strict=True)
        ]
        found[name] = [float(new in gold) for new, (*_, gold) in zip(firsts, rows, strict=True)]
        found["zipf"] += map(zipf, firsts)
    return found


def with_interval(values: np.ndarray, baseline: np.ndarray, mean: float, base_mean: float) -> str:
    """A score, then its paired difference from no fine-tuning with a 95% interval."""
    if values is baseline:
        return "{:.2f} ({:.2f} to {:.2f})".format(mean, *interval(values))
    return "{:+.2f} ({:+.2f} to {:+.2f})".format(mean - base_mean, *interval(values - baseline))


def resampled(values: list[float]) -> np.ndarray:
    return np.random.default_rng(0).choice(values, (1000, len(values))).mean(axis=1)


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    data = load_test_set("asset-valid").head(SENTENCES)
    store, evaluator = ModelStore(system_config("edit-bert")), Evaluator(data)
    print_row("Fine-tuned on", "SARI", "TSAR-2022 %", "NNSeval %", "Zipf frequency")
    baselines = None
    for name, model in models(folder, store):
        saved = folder / f"{name}.json"
        if not saved.is_file():
            settings = [*ONLY_SUBSTITUTE, f"operations.substitute.model={model}"]
            drafts = assemble_search(system_config("edit-bert", settings), store)(data.sources)
            outputs = {"texts": [draft.text for draft in drafts]}
            saved.write_text(json.dumps(outputs | substitution_quality(model, store)))
        found = json.loads(saved.read_text())
        counts = evaluator.sari_counts(found["texts"])
        columns = [(resampled_sari(counts), sari_parts(counts.sum(0)).mean())]
        for key, scale in (("TSAR-2022", 100), ("NNSeval", 100), ("zipf", 1)):
            columns.append((scale * resampled(found[key]), scale * np.mean(found[key])))
        baselines = baselines or columns
        pairs = zip(columns, baselines, strict=True)
        print_row(name, *(with_interval(a[0], b[0], a[1], b[1]) for a, b in pairs))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
