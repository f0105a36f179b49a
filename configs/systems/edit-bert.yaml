# Edit-Unsup-TS, with substitutes from BERT. The paper's thresholds for substitution (0.9) and
# removal (1.2) were lowered on ASSET validation: they suit its own, weaker language model.
kind: search
reward: edit-bert
max_steps: 4
operations:
  substitute:
    kind: substitute
    threshold: 0.75
    model: google-bert/bert-base-uncased
    top_k: 5
    min_idf: 9
    min_similarity: 0.4
  remove: {kind: remove, threshold: 1.05, min_words: 5}
  extract: {kind: extract, threshold: 1.2, min_words: 5, max_candidates: 2}
  reorder: {kind: reorder, threshold: 1.2, min_words: 2, to_front: true, max_candidates: 2}
