device: auto
precision: auto
model: paraphraser
seed: 0
epochs: 1.0
min_steps: 60
shuffle: true
batch_size: 32
micro_batch_size: 8
max_tokens: 96
finetune: lora
lora:
  rank: 7
  layers: all
  skip_layers: 0
gradient_checkpointing: false
optimizer:
  learning_rate: 0.0013
  warmup_steps: 12
  decay_steps: 470
  max_grad_norm: 1.0
checkpoint_every: 50
checkpoint_minutes: 2.0
validation:
  every: 150
  keep_best: false
trackers: []
kind: paraphraser
data:
  encoding: utf-8
  corpus_size: 15000
  rounds:
  - round-6
  - round-7
  - round-8
  min_ease: 0.05
  meaning_model: sentence-transformers/all-MiniLM-L6-v2
  min_meaning: 0.85
