# GRS's paraphrasing and removal on the reward `judged`, and a teacher of `train distill`.
extends: grs
reward: judged
operations:
  paraphrase: {threshold: 1.0}
  remove: {threshold: 1.0, max_candidates: 4}
  extract: null
