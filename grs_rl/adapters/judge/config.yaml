device: auto
precision: auto
model: cross-encoder/nli-deberta-v3-base
seed: 0
epochs: 1.0
min_steps: 60
shuffle: false
batch_size: 24
micro_batch_size: 6
max_tokens: 128
finetune: lora
lora:
  rank: 16
  layers: all
  skip_layers: 4
gradient_checkpointing: false
optimizer:
  learning_rate: 0.0006
  warmup_steps: 15
  decay_steps: 2650
  max_grad_norm: 1.0
checkpoint_every: 100
checkpoint_minutes: 2.0
validation:
  every: 400
  keep_best: false
trackers: []
same_adapter: false
kind: judge
data:
  encoding: utf-8
  corpus_size: 6600
