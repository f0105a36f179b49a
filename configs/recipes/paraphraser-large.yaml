# grs-rl train paraphraser-large --out runs/paraphraser-large
# The thesis's scale, for one GPU: all of BART-large, on up to 47,000 pairs. Not yet run.
extends: paraphraser
model: facebook/bart-large
data: {corpus_size: 47000, rule_sentences: 40000}
max_tokens: 96
epochs: 3
batch_size: 64
micro_batch_size: 32
finetune: full
optimizer: {learning_rate: 3.0e-5, warmup_steps: 200, decay_steps: 3000}
checkpoint_every: 500
