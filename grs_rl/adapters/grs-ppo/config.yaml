device: auto
precision: auto
model: paraphraser
seed: 1
steps: 40
epochs: 1.0
min_steps: 60
batch_size: 12
micro_batch_size: 24
max_tokens: 128
finetune: lora
lora:
  rank: 4
  layers: decoder
  skip_layers: 0
optimizer:
  learning_rate: 0.0006
  warmup_steps: 2
  decay_steps: 50
  max_grad_norm: 1.0
checkpoint_every: 5
validation:
  every: 10
  keep_best: true
  test_set: asset-valid
  limit: 200
trackers: []
kind: ppo
data:
  encoding: utf-8
  corpus_size: 20000
  corpus: wikipedia
reward:
  experts:
    meaning:
      at_least: 0.7
      floor: 0.0
      power: 1.0
      kind: meaning
      model: sentence-transformers/paraphrase-mpnet-base-v2
    acceptability:
      at_least: 0.3
      floor: 0.0
      power: 1.0
      kind: acceptability
      model: acceptability
      label: 1
    simplicity:
      floor: 0.0
      power: 1.0
      kind: simplicity
      model: simplicity
      label: 1
ppo:
  samples_per_source: 6
  temperature: 0.8
  rollout_batch_size: 96
  unfinished_score: 0.0
  epochs: 1
  minibatches: 2
  clip: 0.2
  value_clip: 0.2
  value_coefficient: 0.5
  discount: 1.0
  gae_lambda: 1.0
  min_advantage_spread: 0.01
  kl_coefficient: 0.012
  kl_horizon: 2000
