# The model that the student starts from, with greedy decoding and nothing else.
kind: model
model: paraphraser
max_tokens: 128 # a longer sentence passes through unchanged
reward: judged # loaded only for best_of and alternatives
