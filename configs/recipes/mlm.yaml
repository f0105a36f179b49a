# grs-rl train mlm --input selected.txt --out runs/mlm
# The masked LM behind edit-ft-bert. Without --input, it selects its own Wikipedia sentences.
kind: mlm
model: google-bert/bert-base-uncased
data:
  corpus_size: 1500 # selected sentences; your own file is used whole
batch_size: 32
micro_batch_size: 16
lora: {rank: 8, skip_layers: 6}
optimizer: {learning_rate: 5.0e-4, warmup_steps: 5}
