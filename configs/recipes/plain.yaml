# grs-rl train supervised --out runs/supervised
# grs-rl train plain --out runs/plain
# PPO after the model-written examples, so the result is supervised.
extends: ppo
model: runs/supervised
steps: 36
batch_size: 24
lora: {rank: 1} # the shipped adapters have to stay small
optimizer: {learning_rate: 1.5e-3, decay_steps: 60}
ppo: {temperature: 0.7, samples_per_source: 3}
validation: {every: 36, test_set: asset-valid, limit: 100}
