# grs-rl train ppo-shipped --out runs/policy
# How the shipped policy was trained, on two CPU cores. The last step ships: an earlier one
# had the same validation SARI, but dropped articles and read worse.
extends: ppo
steps: 120
optimizer: {decay_steps: 160}
validation: {every: 20, test_set: asset-valid, limit: 200}
