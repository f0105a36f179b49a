# grs-rl train judge --out runs/judge
# A judge of edits. Two CPU cores are enough. Without --input, it needs `grs-rl fetch spacy wordnet`.
kind: judge
model: cross-encoder/nli-deberta-v3-base # or `judge`, to go on from the shipped one
data:
  corpus_size: 9000 # examples from public data; the rounds and your own file are used whole
max_tokens: 112 # of source and rewrite together
batch_size: 24
micro_batch_size: 6
lora: {rank: 8, skip_layers: 4}
optimizer: {learning_rate: 8.0e-4, warmup_steps: 15, decay_steps: 950}
validation: {every: 120}
