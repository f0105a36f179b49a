device: auto
precision: auto
model: paraphraser
seed: 0
epochs: 1.0
min_steps: 60
batch_size: 40
micro_batch_size: 10
max_tokens: 56
finetune: lora
lora:
  rank: 8
  layers: all
  skip_layers: 0
optimizer:
  learning_rate: 0.0015
  warmup_steps: 10
  decay_steps: 520
  max_grad_norm: 1.0
checkpoint_every: 25
validation:
  every: 100
  keep_best: false
trackers: []
kind: distill
data:
  encoding: utf-8
  corpus_size: 20000
  corpus: open
  rounds:
  - drafts
  least_uses: 10
  drafted: 0
  cuts:
  - cuts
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
      - -0.01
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
teachers:
  copy_bonus: 0.0
  known_swaps: false
  drafts: false
  rules: false
  samples: 1
  temperature: 1.0
  searches: []
min_reward: 0.0
same_adapter: true
