# grs-rl train distill --out runs/distill
# grs-rl train ppo-shipped --out runs/policy
# How the shipped policy was trained, on two CPU cores.
extends: ppo
model: runs/distill
steps: 80
optimizer: {decay_steps: 100}
validation: {every: 10, test_set: asset-valid, limit: 200}
