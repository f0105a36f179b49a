# grs-rl train grs-ppo --out runs/grs-ppo
# The thesis's experiment: the paraphraser learns the reward that the search `grs-pa` climbs.
extends: ppo
model: paraphraser
reward: grs
steps: 120
batch_size: 12
lora: {rank: 4}
optimizer: {learning_rate: 8.0e-4}
ppo: {kl_coefficient: 0.01}
validation: {every: 20, test_set: asset-valid, limit: 200, keep_best: true}
