# grs-rl train supervised --input pairs.csv --out runs/supervised
# Learn from complex-simple pairs, so the result is not unsupervised. PPO can go on from it.
# --input has the columns source and simple. Without it, the shipped model-written examples are used.
kind: supervised
model: facebook/bart-base
data: # the two filters are for --input
  drop_test_overlap: true # downloads the test sets
  min_faithfulness: 0.01 # low, as the judge doubts free rewriting; at 0 it is not loaded
epochs: 3
max_tokens: 72
batch_size: 32
micro_batch_size: 16
lora: {rank: 8}
optimizer: {learning_rate: 1.2e-3, warmup_steps: 12, decay_steps: 900}
checkpoint_every: 25
validation: {every: 100}
