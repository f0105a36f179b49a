device: auto
precision: auto
model: student
seed: 0
steps: 160
epochs: 1.0
min_steps: 60
batch_size: 30
micro_batch_size: 15
max_tokens: 48
finetune: lora
lora:
  rank: 8
  layers: decoder
  skip_layers: 0
optimizer:
  learning_rate: 0.0006
  warmup_steps: 2
  decay_steps: 200
  max_grad_norm: 1.0
checkpoint_every: 5
keep_every: 20
validation:
  every: 20
  keep_best: false
  test_set: asset-valid
  limit: 200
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
  bonus_rate: 0.01
