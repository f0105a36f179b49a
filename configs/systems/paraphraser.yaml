# The start of `grs-ppo` and the searches' paraphraser, with greedy decoding and no net.
kind: model
model: paraphraser
max_tokens: 128 # a longer sentence passes through unchanged
reward: judged # loaded only for best_of and alternatives
