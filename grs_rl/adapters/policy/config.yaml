device: auto
precision: auto
model: mended
seed: 0
steps: 682
epochs: 1.0
min_steps: 60
shuffle: true
batch_size: 24
micro_batch_size: 48
max_tokens: 128
finetune: lora
lora:
  rank: 3
  layers: decoder
  skip_layers: 0
gradient_checkpointing: false
optimizer:
  learning_rate: 0.001
  warmup_steps: 2
  decay_steps: 740
  max_grad_norm: 1.0
checkpoint_every: 5
checkpoint_minutes: 2.0
keep_every: 20
validation:
  every: 40
  keep_best: false
  test_set: asset-valid
  limit: 100
trackers: []
kind: ppo
data:
  encoding: utf-8
  corpus_size: 25000
  corpus: domains
reward:
  experts:
    whole_text:
      floor: 0.0
      power: 1.0
      kind: whole_text
    same_spelling:
      floor: 0.0
      power: 1.0
      kind: same_spelling
    true_names:
      floor: 0.0
      power: 1.0
      kind: true_names
    all_names:
      floor: 0.0
      power: 1.0
      kind: all_names
    true_numbers:
      floor: 0.0
      power: 1.0
      kind: true_numbers
    all_numbers:
      floor: 0.0
      power: 1.0
      kind: all_numbers
    all_glosses:
      floor: 0.0
      power: 1.0
      kind: all_glosses
    same_negation:
      floor: 0.0
      power: 1.0
      kind: same_negation
    same_conditions:
      floor: 0.0
      power: 1.0
      kind: same_conditions
    same_scope:
      floor: 0.0
      power: 1.0
      kind: same_scope
    same_quotations:
      floor: 0.0
      power: 1.0
      kind: same_quotations
    ease:
      floor: 0.0
      power: 0.7
      kind: ease
    fits_judge:
      floor: 0.0
      power: 1.0
      kind: fits_judge
      model: judge
    soundness:
      floor: 0.0
      power: 2.0
      kind: soundness
      model: judge
    simplicity:
      floor: 0.0
      power: 0.5
      kind: simplicity
      model: simplicity
      label: 1
    acceptability:
      ramp:
      - 0.1
      - 0.8
      floor: 0.02
      power: 1.0
      kind: kept_acceptability
      model: acceptability
      label: 1
ppo:
  samples_per_source: 8
  temperature: 1.0
  rollout_batch_size: 192
  unfinished_score: 0.0
  epochs: 1
  minibatches: 2
  clip: 0.2
  value_clip: 0.2
  value_coefficient: 0.5
  discount: 1.0
  gae_lambda: 1.0
  min_advantage_spread: 0.01
  kl_coefficient: 0.003
  kl_horizon: 2000
