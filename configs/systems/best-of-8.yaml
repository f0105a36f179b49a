# The paraphraser's greedy rewrite and seven samples, reranked by the policy's reward.
extends: paraphraser
best_of: 8
temperature: 0.8
