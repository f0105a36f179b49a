# Edit-Unsup-TS, with substitutes from WordNet and word vectors.
# The paper's thresholds, except that removal's (1.25) was lowered on ASSET validation.
kind: search
reward: edit
max_steps: 5
operations:
  substitute: {kind: substitute, threshold: 0.8, min_idf: 9, min_similarity: 0.45, same_tags: true}
  remove: {kind: remove, threshold: 1.1, min_words: 5, max_candidates: 10}
  extract: {kind: extract, threshold: 5.0, min_words: 5, max_candidates: 2}
  reorder: {kind: reorder, threshold: 1.25, max_candidates: 2}
