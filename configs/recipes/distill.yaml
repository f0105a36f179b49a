# grs-rl train distill --out runs/distill
# Learn the best rewrite that the teachers find for each sentence. PPO goes on from there.
kind: distill
model: paraphraser # the first teacher, and the start of training
reward: judged # picks the best
min_reward: 0.05 # a sentence with no better rewrite is left out
teachers:
  samples: 3 # beside the greedy rewrite; with 0, the searches alone teach
  temperature: 0.9
  searches: [judged-search] # with [], it needs no spaCy
  search_sentences: 128 # a search is slow, so it takes only the first ones
data:
  corpus_size: 2560
max_tokens: 64
batch_size: 16
micro_batch_size: 8
lora: {rank: 8, layers: decoder}
optimizer: {learning_rate: 7.0e-4, warmup_steps: 5, decay_steps: 150}
