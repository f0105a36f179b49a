# grs-rl train distill --out runs/distill
# Learn the best rewrite that the teachers find for each sentence. PPO goes on from there.
kind: distill
model: student # the first teacher, and the student's start
reward: judged # picks the best
min_reward: 0.16 # a sentence with no better rewrite would only teach copying
teachers:
  copy_bonus: 0 # in nats; below 0, the model tries edits that lose narrowly to copying
  known_swaps: false # true: push for edits, and keep them, only where a stand-in is vouched for
  rules: false # true: trim before the model writes; split and reorder after it
  samples: 3 # beside the greedy rewrite
  temperature: 0.9
  searches: [guided] # with [] and no rules, it needs no spaCy
  search_sentences: 128 # a search is slow, so it takes only the first ones
data:
  corpus_size: 2560
max_tokens: 64
batch_size: 16
micro_batch_size: 8
lora: {rank: 8, layers: decoder}
optimizer: {learning_rate: 7.0e-4, warmup_steps: 5, decay_steps: 150}
