# grs-rl train judge --out runs/judge
# A judge of edits. One CPU core is enough. Without --input, it needs `grs-rl fetch spacy wordnet`.
kind: judge
model: cross-encoder/nli-deberta-v3-base # or `judge`, to go on from the shipped one
data:
  corpus_size: 6600 # examples from public data; the rounds and your own file are used whole
shuffle: false # the rounds come in order, and a wrong rewrite shares a batch with its mend
max_tokens: 128 # of source and rewrite together
batch_size: 24
micro_batch_size: 6
lora: {rank: 16, skip_layers: 4}
optimizer: {learning_rate: 6.0e-4, warmup_steps: 15, decay_steps: 3500}
validation: {every: 400}
