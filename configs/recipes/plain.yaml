# grs-rl train supervised --out runs/supervised
# grs-rl train plain --out runs/plain
# PPO after the model-written examples, so the result is supervised.
extends: policy
model: runs/supervised
steps: 164
keep_every: null
lora: {rank: 2}
optimizer: {decay_steps: 180}
validation: {every: null}
