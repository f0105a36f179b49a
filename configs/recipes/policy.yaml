# grs-rl train policy --out runs/policy
# How the shipped policy was trained. It can go on: add --resume --steps N.
extends: ppo
steps: 120
keep_every: 20
validation: {every: 20, test_set: asset-valid, limit: 200}
