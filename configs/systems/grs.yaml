# GRS with paraphrasing and deletion. The settings were chosen on ASSET validation.
kind: search
reward: grs
max_steps: 3
operations:
  paraphrase:
    kind: paraphrase
    threshold: 0.8 # a candidate must score over this times the current sentence
    model: paraphraser
    beams: 4
    candidates: 4
    batch_size: 128
    remember: source
    detector: {kind: attention, layer: 3, words_only: true, min_idf: 7, spare_names: true}
  remove: {kind: remove, threshold: 1.1, max_candidates: 10}
  extract: {kind: extract, threshold: 1.25, max_candidates: 4}
