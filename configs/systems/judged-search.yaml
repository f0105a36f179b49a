# GRS's paraphrasing and removal on the reward `judged`, to set beside PPO at equal reward.
extends: grs
reward: judged
operations:
  paraphrase: {threshold: 1.0}
  remove: {threshold: 1.0, max_candidates: 4}
  extract: null
