"""Complex word identification on CWIG3G2's news, as word tagging (the thesis's table 5.6).

python benchmarks/detectors.py Dev    # every layer and ratio, for choosing
python benchmarks/detectors.py Test   # the chosen settings
"""

import sys
from collections import Counter

from machine import print_row

from grs_rl.config.hardware import Hardware
from grs_rl.config.systems import AttentionDetector, IdfDetector
from grs_rl.data.registry import locate
from grs_rl.scoring.store import ModelStore
from grs_rl.storage.files import read_lines
from grs_rl.systems.assembly import system_config
from grs_rl.systems.search_assembly import build_detector
from search.detectors import Detector, Span, every_word


def gold_spans(split: str) -> dict[str, set[Span]]:
    """The single words that any annotator marked, by sentence."""
    gold: dict[str, set[Span]] = {}
    for line in read_lines(locate(f"cwi/News_{split}.tsv")):
        _, sentence, start, end, target, *_, label, _ = line.split("\t")
        gold.setdefault(sentence, set())
        if label == "1" and " " not in target:
            gold[sentence].add((int(start), int(end)))
    return gold


def scores(detect: Detector, gold: dict[str, set[Span]]) -> list[float]:
    texts = list(gold)
    counts = Counter(
        (span in found, any(start <= span[0] and span[1] <= end for start, end in gold[text]))
        for text, spans, found in zip(texts, every_word(texts), detect(texts), strict=True)
        for span in spans
    )
    hits = counts[True, True]
    marked, wanted = hits + counts[True, False], hits + counts[False, True]
    accuracy = (hits + counts[False, False]) / counts.total()
    values = (accuracy, hits / max(1, marked), hits / wanted, 2 * hits / (marked + wanted))
    return [100 * value for value in values]


def main(split: str) -> None:
    shipped = system_config("grs-pa").operations["paraphrase"].detector
    detectors = {
        "The thesis's rule: layer 2, over the mean": AttentionDetector(kind="attention"),
        "Ours: layer 3, sparing common words and names": shipped,
        "Ours, sparing nothing": shipped.model_copy(update={"min_idf": 0, "spare_names": False}),
        "Word frequency": system_config("grs-pa-idf").operations["paraphrase"].detector,
    }
    if split == "Dev":
        for layer in range(1, 13):
            for ratio in (0.5, 0.75, 1.0):
                changes = {"layer": layer, "ratio": ratio}
                detectors[f"layer {layer}, ratio {ratio}"] = shipped.model_copy(update=changes)
        for idf in (8, 9, 10, 11, 12):
            detectors[f"idf {idf}"] = IdfDetector(kind="idf", min_idf=idf, spare_names=True)
    gold, store = gold_spans(split), ModelStore(Hardware())
    print_row("Detector", "Accuracy", "Precision", "Recall", "F1")
    for name, config in detectors.items():
        print_row(name, *scores(build_detector(config, store), gold))


if __name__ == "__main__":
    main(sys.argv[1])
