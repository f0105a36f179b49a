# grs-rl train ppo-shipped --out runs/policy
# How the shipped policy was trained, on two CPU cores. ASSET validation picks the checkpoint.
extends: ppo
steps: 120
optimizer: {decay_steps: 160}
validation: {every: 20, test_set: asset-valid, limit: 200, keep_best: true}
