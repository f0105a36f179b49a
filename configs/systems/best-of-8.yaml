# The paraphraser's greedy rewrite and seven samples, reranked by `guarded-strict`.
extends: paraphraser
best_of: 8
reward: guarded-strict
temperature: 0.8
