device: cpu
precision: fp32
model: student
seed: 0
steps: 2
epochs: 1.0
min_steps: 60
batch_size: 3
micro_batch_size: 15
max_tokens: 96
finetune: lora
lora:
  rank: 1
  layers: decoder
  skip_layers: 1
optimizer:
  learning_rate: 0.03
  warmup_steps: 2
  decay_steps: 200
  max_grad_norm: 1.0
checkpoint_every: 5
validation:
  every: 10
  keep_best: false
  limit: 64
trackers: []
kind: ppo
data:
  input: in.txt
  encoding: utf-8
  corpus_size: 12000
  corpus: domains
reward:
  experts: {}
  function: mine.py:letter_e
ppo:
  copy_bonus: -2.0
  known_swaps: false
  samples_per_source: 4
  temperature: 1.0
  rollout_batch_size: 120
  unfinished_score: -0.5
  epochs: 1
  minibatches: 4
  clip: 0.2
  value_clip: 0.2
  value_coefficient: 0.5
  discount: 1.0
  gae_lambda: 0.98
  min_advantage_spread: 0.01
  kl_coefficient: 0.004
  kl_horizon: 2000
  credit: edit
  attempt_target: 1.5
  entropy_target: 1.0
  bonus_rate: 0.01
