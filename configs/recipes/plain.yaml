# grs-rl train supervised --out runs/supervised
# grs-rl train plain --out runs/plain
# PPO after the model-written examples, so the result is supervised.
extends: policy
model: runs/supervised
steps: 64
keep_every: null
lora: {rank: 2}
optimizer: {decay_steps: 90}
validation: {every: null}
