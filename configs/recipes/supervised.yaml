# grs-rl train supervised --input pairs.csv --out runs/supervised
# Learn from complex-simple pairs, so the result is not unsupervised. PPO can go on from it.
# --input has the columns source and simple. Without it, the shipped model-written examples are used.
kind: supervised
model: mended
data: # the two filters are for --input
  drop_test_overlap: true # downloads the test sets
  min_faithfulness: 0.01 # low, as the judge doubts free rewriting; at 0 it is not loaded
max_tokens: 96
batch_size: 16
micro_batch_size: 8
lora: {rank: 8}
optimizer: {learning_rate: 1.0e-3, warmup_steps: 12, decay_steps: 620}
checkpoint_every: 25
validation: {every: null}
