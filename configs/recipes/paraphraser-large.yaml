# grs-rl train paraphraser-large --out runs/paraphraser-large
# For one GPU: every weight of the model, on every pair that came out easier. Not yet run.
extends: paraphraser
data: {corpus_size: 47000}
epochs: 3
batch_size: 64
micro_batch_size: 32
finetune: full
optimizer: {learning_rate: 3.0e-5, warmup_steps: 50, decay_steps: 550}
checkpoint_every: 250
