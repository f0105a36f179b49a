device: auto
precision: auto
model: mended
seed: 0
epochs: 1.0
min_steps: 60
shuffle: true
batch_size: 16
micro_batch_size: 8
max_tokens: 96
finetune: lora
lora:
  rank: 8
  layers: all
  skip_layers: 0
gradient_checkpointing: false
optimizer:
  learning_rate: 0.001
  warmup_steps: 12
  decay_steps: 620
  max_grad_norm: 1.0
checkpoint_every: 25
checkpoint_minutes: 2.0
validation:
  keep_best: false
trackers: []
kind: supervised
data:
  encoding: utf-8
  corpus_size: 20000
  drop_test_overlap: true
  judge: judge
  min_faithfulness: 0.01
