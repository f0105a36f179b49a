# grs-rl train judge-public --out runs/judge-0
# The judge's first stage, on people's labels and planted faults alone. Two CPU cores are enough.
# It needs `grs-rl fetch spacy wordnet`.
kind: judge
model: cross-encoder/nli-deberta-v3-base
data:
  corpus_size: 9000 # examples from public data; the rounds and your own file are used whole
max_tokens: 112 # of source and rewrite together
batch_size: 24
micro_batch_size: 6
lora: {rank: 8, skip_layers: 4}
optimizer: {learning_rate: 8.0e-4, warmup_steps: 15, decay_steps: 400}
validation: {every: 120}
