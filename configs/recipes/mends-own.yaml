# grs-rl train mends-own --set model=runs/mends --out runs/mended
# After `mends`: the mends of our models' own mistakes, with the formal sentences a second time.
extends: mends
model: runs/mends
data: {rounds: [round-3, round-4, round-5, round-8, round-9], corpus_size: 8000, min_ease: 0.1}
lora: {rank: 3, layers: decoder}
optimizer: {learning_rate: 1.2e-3, warmup_steps: 8, decay_steps: 260}
validation: {every: null}
