device: auto
precision: auto
model: runs/supervised
seed: 0
steps: 36
epochs: 1.0
min_steps: 60
batch_size: 24
micro_batch_size: 15
max_tokens: 48
finetune: lora
lora:
  rank: 1
  layers: decoder
  skip_layers: 0
optimizer:
  learning_rate: 0.0015
  warmup_steps: 2
  decay_steps: 60
  max_grad_norm: 1.0
checkpoint_every: 5
validation:
  every: 36
  keep_best: false
  test_set: asset-valid
  limit: 100
trackers: []
kind: ppo
data:
  encoding: utf-8
  corpus_size: 12000
  corpus: domains
reward:
  experts:
    whole_text:
      floor: 0.0
      power: 1.0
      kind: whole_text
    true_names:
      floor: 0.0
      power: 1.0
      kind: true_names
    true_numbers:
      floor: 0.0
      power: 1.0
      kind: true_numbers
    same_negation:
      floor: 0.0
      power: 1.0
      kind: same_negation
    same_conditions:
      floor: 0.0
      power: 1.0
      kind: same_conditions
    ease:
      ramp:
      - -0.06
      - 0.4
      floor: 0.02
      power: 0.75
      kind: ease
    fits_judge:
      floor: 0.0
      power: 1.0
      kind: fits_judge
      model: judge
    faithfulness:
      floor: 0.0
      power: 1.5
      kind: faithfulness
      model: judge
    acceptability:
      ramp:
      - 0.1
      - 0.8
      floor: 0.02
      power: 1.0
      kind: kept_acceptability
      model: acceptability
      label: 1
    soundness:
      floor: 0.0
      power: 3.0
      kind: soundness
      model: judge
    same_quotations:
      floor: 0.0
      power: 1.0
      kind: same_quotations
    same_spelling:
      floor: 0.0
      power: 1.0
      kind: same_spelling
    all_names:
      floor: 0.0
      power: 1.0
      kind: all_names
    all_numbers:
      floor: 0.0
      power: 1.0
      kind: all_numbers
    all_glosses:
      floor: 0.0
      power: 1.0
      kind: all_glosses
ppo:
  copy_bonus: 0.0
  known_swaps: false
  samples_per_source: 3
  temperature: 0.7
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
  attempt_target: 2.5
  bonus_rate: 0.01
