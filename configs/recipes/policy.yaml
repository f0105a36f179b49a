# grs-rl train policy --out runs/policy
# The shipped policy. It can go on: add --resume --steps N.
extends: ppo
steps: 82
keep_every: 20
validation: {every: 25, test_set: asset-valid, limit: 100, keep_best: false}
