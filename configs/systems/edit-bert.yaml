# Edit-Unsup-TS, with substitutes from BERT.
kind: search
reward: edit-bert
operations:
  substitute:
    kind: substitute
    threshold: 0.9
    model: google-bert/bert-base-uncased
    top_k: 5
    min_idf: 9
    min_similarity: 0.4
  remove: {kind: remove, threshold: 1.2, min_words: 5}
  extract: {kind: extract, threshold: 1.2, min_words: 5, max_candidates: 3}
  reorder: {kind: reorder, threshold: 1.2, min_words: 2, to_front: true, max_candidates: 3}
