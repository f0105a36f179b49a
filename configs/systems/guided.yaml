# GRS's operations on the first policy's reward, made strict. It is a
# teacher of `train distill`. Word rarity is the better detector (docs/results.md).
kind: search
reward: guarded-strict
max_steps: 2
operations:
  paraphrase:
    kind: paraphrase
    threshold: 1.0
    model: paraphraser
    beams: 4
    candidates: 4
    batch_size: 128
    detector: {kind: idf, min_idf: 11, spare_names: true}
  remove: {kind: remove, threshold: 1.0}
