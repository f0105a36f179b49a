# The paraphraser's greedy rewrite and seven samples, reranked by the reward.
extends: paraphraser
best_of: 8
temperature: 0.8
