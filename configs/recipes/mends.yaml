# grs-rl train mends --out runs/mends
# Teach the paraphraser rewrites that a reader found right or mended, and that our ease prefers.
extends: paraphraser
model: paraphraser
data: {rounds: [round-6, round-7, round-8], corpus_size: 15000, min_ease: 0.05}
batch_size: 32
lora: {rank: 7}
optimizer: {learning_rate: 1.3e-3, warmup_steps: 12, decay_steps: 470}
validation: {every: 150}
