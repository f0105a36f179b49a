# Edit-Unsup-TS, with substitutes from WordNet and word vectors.
kind: search
reward: edit
operations:
  substitute: {kind: substitute, threshold: 0.8, min_idf: 9, min_similarity: 0.45, same_tags: true}
  remove: {kind: remove, threshold: 1.25, min_words: 5}
  extract: {kind: extract, threshold: 5.0, min_words: 5, max_candidates: 3}
  reorder: {kind: reorder, threshold: 1.25, max_candidates: 3}
