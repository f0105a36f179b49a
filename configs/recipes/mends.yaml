# grs-rl train mends --set model=runs/policy --out runs/mended
# Teach a policy the mends of its own mistakes, and its rewrites that were right.
extends: paraphraser
model: policy
data: {rounds: [round-3, round-4, round-5], corpus_size: 4400, min_ease: 0.03}
lora: {rank: 4, layers: decoder}
optimizer: {learning_rate: 8.0e-4, warmup_steps: 8, decay_steps: 280}
