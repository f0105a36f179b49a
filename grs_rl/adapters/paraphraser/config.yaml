device: auto
precision: auto
model: facebook/bart-large-cnn
seed: 0
epochs: 1.0
min_steps: 60
batch_size: 16
micro_batch_size: 8
max_tokens: 96
finetune: lora
lora:
  rank: 8
  layers: all
  skip_layers: 0
optimizer:
  learning_rate: 0.0012
  warmup_steps: 12
  decay_steps: 200
  max_grad_norm: 1.0
checkpoint_every: 50
validation:
  keep_best: false
trackers: []
kind: paraphraser
data:
  encoding: utf-8
  corpus_size: 3100
  min_ease: 0.0
  meaning_model: sentence-transformers/all-MiniLM-L6-v2
  min_meaning: 0.85
